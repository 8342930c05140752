"""Which matches a figure is about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from fulltime.errors import UserError

Names = str | Iterable[str] | None
Day = date | str | None

# The table macros' arguments, which `Filters.parameters` fills.
FILTERS = """
    in_competition := $competitions::text[], in_season := $seasons::text[],
    from_date := $first, to_date := $last
"""


@dataclass(frozen=True)
class Filters:
    competitions: Sequence[str] = ()
    seasons: Sequence[str] = ()
    first: date | None = None
    last: date | None = None

    @classmethod
    def of(cls, competition: Names, season: Names, first: Day, last: Day) -> Filters:
        return cls(as_list(competition), as_list(season), _day(first), _day(last))

    @property
    def parameters(self) -> dict[str, Any]:
        return vars(self) | {
            "competitions": list(self.competitions) or None,
            "seasons": list(self.seasons) or None,
        }


def as_list(names: Names) -> list[str]:
    """One name, several or none. A season may be a number."""
    return [] if names is None else [str(names)] if isinstance(names, str | int) else list(map(str, names))


def _day(given: Day) -> date | None:
    try:
        return None if given is None else date.fromisoformat(str(given)[:10])
    except ValueError:
        raise UserError(f"{given!r} is not a day. Write it like 2024-08-17.") from None

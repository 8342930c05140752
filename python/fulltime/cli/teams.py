"""The command that shows and changes which names are paired."""

from typing import Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_rows, say
from fulltime.errors import UserError

_Names = tuple[str, str] | None


def teams(
    pair: Annotated[
        _Names, typer.Option(metavar="NAME CLUB", help="Record that two names are one club.")
    ] = None,
    pair_competition: Annotated[
        _Names, typer.Option(metavar="NAME COMPETITION", help="Record that two names are one competition.")
    ] = None,
    undo: Annotated[
        _Names, typer.Option(metavar="NAME PARTNER", help="Cancel a pair, and never infer it again.")
    ] = None,
    competition: Annotated[
        str | None,
        typer.Option("--in", help="With --pair: CLUB's competition, if several clubs share its name."),
    ] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the names that were paired and why, and those left with their likely partners. Or change a pair.

    Example: fulltime teams --pair "Spurs" "Tottenham"
    """
    from fulltime import building
    from fulltime.ledger.append import append_aliases
    from fulltime.names import review
    from fulltime.warehouse import connect

    changes = [names for names in (pair, pair_competition, undo) if names]
    if len(changes) > 1:
        raise UserError("Give one of --pair, --pair-competition and --undo at a time.")
    if not changes:
        with building.open_marts() as con:
            print_rows(review.COLUMNS, review.listing(con), format)
        return

    name, partner = (text.strip() for text in changes[0])
    with connect() as con:
        building.bring_up_to_date(con)
        if undo:
            alias = review.typed_undo(con, name, partner)
        else:
            alias = review.typed_pair(con, "team" if pair else "competition", name, partner, competition)
        append_aliases(con, [alias])
        building.build(con)
    say(f"{name} and {partner} are {'no longer' if undo else 'now'} one {alias.kind}.")

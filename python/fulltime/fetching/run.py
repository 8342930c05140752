"""Downloading what was asked for, one file at a time. A file that fails does not cost the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from requests import Session

from fulltime.errors import UserError
from fulltime.fetching import football_data, openfootball
from fulltime.fetching.download import (
    DownloadError,
    NotPublishedError,
    UnreachableError,
    download,
    new_session,
)
from fulltime.fetching.wanted import Wanted
from fulltime.loading import Loaded
from fulltime.progress import track


@dataclass
class Fetched:
    """The files to load, in order, and what went wrong with the others."""

    files: list[Path] = field(default_factory=list, repr=False)
    failures: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    loaded: Loaded | None = None


def fetch_files(
    competitions: Sequence[str],
    seasons: Sequence[str],
    with_fixtures: bool,
    base_url: str | None,
    folder: Path,
) -> Fetched:
    """Download into `folder`. The form of a competition's code says which site has it."""
    if base_url and not re.fullmatch(r"https?://[^/\s?#][^\s?#]*", base_url):
        raise UserError(f"--base-url {base_url} is not a site's address. It starts with http:// or https://.")
    if not (codes := [code for text in competitions for code in text.replace(",", " ").split()]):
        raise UserError("No competition was named. Name one, such as en.1 or E0.")
    names = [code for code in codes if openfootball.is_name(code)]
    plans = {openfootball.SITE: openfootball.plan(names, seasons, folder)}
    if others := [code for code in codes if code not in names]:
        plans[football_data.SITE] = football_data.plan(others, seasons, with_fixtures, folder)
        football_data.state_terms(folder)
    fetched = Fetched()
    with new_session(folder / ".cache") as session:
        for site, wanted in plans.items():
            _download_all(session, (base_url or site).rstrip("/"), wanted, fetched)
    # Fixtures go first, so that where both name a match the results file has the last word.
    fetched.files.sort(key=lambda path: path.parent.name != "fixtures")
    return fetched


def _download_all(session: Session, site: str, wanted: list[Wanted], fetched: Fetched) -> None:
    for done, item in enumerate(track(wanted, "Downloading"), 1):
        try:
            download(session, f"{site}/{item.address}", item.path, item.check)
        except DownloadError as error:
            is_expected = item.may_be_missing and isinstance(error, NotPublishedError)
            (fetched.remarks if is_expected else fetched.failures).append(f"{item.label}: {error}")
            if isinstance(error, UnreachableError):
                if untried := len(wanted) - done:
                    fetched.failures.append(f"{untried} more file(s), which were not tried")
                return
        else:
            fetched.files += item.split(item.path) if item.split else [item.path]

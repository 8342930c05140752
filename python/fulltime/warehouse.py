"""`Warehouse`, the public face of Fulltime. Its methods import what is slow, to keep the import quick."""

# Without it, `inspect.signature` fails on the names that only the type checker imports.
from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from fulltime import clock
from fulltime.environment import variable
from fulltime.errors import UserError, warn
from fulltime.progress import step
from fulltime.project import Project, find_project

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection as Connection
    from pandas import DataFrame

    from fulltime.building import Builder
    from fulltime.fetching.run import Fetched
    from fulltime.ledger.retraction import Retracted
    from fulltime.ledger.verify import Verification
    from fulltime.loading import Loaded
    from fulltime.names.alias import Alias
    from fulltime.scores.filters import Day, Names
    from fulltime.training.predict import Predicted
    from fulltime.training.retrain import Retrained

PathLike = str | os.PathLike[str]


class Warehouse:
    """A warehouse file. Each method is the command of that name, and its keywords are the command's options.

        w = Warehouse("club.duckdb")
        w.load("results/")
        w.load(frame, forecaster="me")
        w.compare("me", "market")

    The file is open only during a call, so other processes can use it in between. No method answers from
    stale marts: it builds first if need be. A mistake raises `UserError`.

    `path` defaults to FULLTIME_DB, else to the file in your dbt profile, else to fulltime.duckdb. `project`
    is the folder of a dbt project that has Fulltime as a package: its vars, models and suites then count too.
    By default it is looked for in the working folder, and then beside the file.
    """

    def __init__(self, path: PathLike | None = None, project: PathLike | None = None) -> None:
        path = path or variable("FULLTIME_DB")
        self._folders = [Path(project or ".").expanduser().absolute()]
        if project and self._project().folder != self._folders[0]:
            raise UserError(f"{project} is not a dbt project with Fulltime in it. Run `fulltime init` there.")
        self.path = Path(path or self._project().database).expanduser().absolute()
        self._folders += [] if project else [self.path.parent]

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    def load(
        self,
        *sources: Any,
        forecaster: str | None = None,
        competition: str | None = None,
        season: str | None = None,
        encoding: str | None = None,
        timezone: str | None = None,
        columns: Mapping[str, str] | None = None,
        date_order: Literal["dmy", "mdy", "ymd"] | None = None,
        skip_bad_rows: bool = False,
        overrule: str | None = None,
        data_docs: PathLike | None = None,
        dry_run: bool = False,
        build: bool = True,
    ) -> Loaded:
        """Append files, folders, or pandas, Polars or Arrow tables to the ledger: all of them, or none.

        A frame is read by the same rules as a file. `columns` maps your headers to Fulltime's, and
        `data_docs` is a folder for Great Expectations' report. `overrule` is the reason why these rows should
        outrank every source. `build=False` only appends.
        """
        from fulltime.checks.suites import checking
        from fulltime.inputs import as_files
        from fulltime.ledger.append import stated
        from fulltime.loading import Request, add_outcome, load_files, preview_files
        from fulltime.readers import ReadOptions

        project = self._project()
        options = ReadOptions(
            forecaster, timezone, dict(columns or {}), date_order, competition, season, encoding
        )
        reason = None if overrule is None else stated(overrule, "--overrule")
        window_days = project.settings["same_day_window_days"]
        with as_files(sources) as inputs, self._writer(dry_run) as builder:
            with checking(project, clock.now(), Path(data_docs) if data_docs else None) as checker:
                request = Request(inputs, options, checker, window_days, skip_bad_rows, reason)
                if dry_run:
                    return preview_files(builder.con, request, builder.prepare)
                # An overrule must find on the record what it overrules, even if that takes a build.
                loaded = load_files(builder.con, request, lambda: builder.begin_write(build or bool(reason)))
            if build and not builder.is_current():
                builder.catch_up()
                loaded.paired = builder.paired
                add_outcome(builder.con, loaded)
        return loaded

    def fetch(
        self,
        *competitions: str,
        season: Names = None,
        fixtures: bool = True,
        base_url: str | None = None,
        skip_bad_rows: bool = True,
    ) -> Fetched:
        """Download and load: `en.1` and the like from openfootball, `E0` from football-data.co.uk.

        A missing file is a warning, a bad row is set aside, and the rest load.
        """
        from fulltime.fetching.run import fetch_files
        from fulltime.scores.filters import as_list

        folder = self.path.with_name(f"{self.path.stem}-downloads")
        base_url = base_url or os.environ.get("FULLTIME_BASE_URL")
        fetched = fetch_files(competitions, as_list(season), fixtures, base_url, folder)
        for failure in fetched.failures:
            warn(f"Not fetched: {failure}")
        fetched.loaded = self.load(fetched.files, skip_bad_rows=skip_bad_rows) if fetched.files else None
        return fetched

    def build(self) -> None:
        """Pair names, build every mart afresh, and run the data tests."""
        with self._writer() as builder:
            builder.rebuild_and_test()

    def retrain(self, use: Names = None, ablation: bool = False, seed: int = 0) -> Retrained:
        """Backtest the built-in forecasters, fit the current model and forecast upcoming fixtures."""
        from fulltime.scores.filters import as_list
        from fulltime.training.retrain import retrain

        with self._writing() as con:
            return retrain(con, as_list(use), seed, ablation, self._project().settings)

    def predict(self) -> Predicted:
        """Forecast upcoming fixtures and seasons, rank the teams, and record what has changed."""
        from fulltime.training.predict import predict

        with self._writing() as con:
            return predict(con, self._project().settings)

    def predict_match(self, match: str, *, neutral: bool = False, explain: bool = False) -> DataFrame:
        """Each forecaster's word on any match, such as "A v B", or else `meta`'s steps. Nothing is stored."""
        from fulltime.training.any_match import predict_match

        with self.connect() as con:
            return predict_match(con, match, neutral, explain)

    def table(self, competition: str, season: str | None = None) -> DataFrame:
        """A league table, with forecasts if the season is under way. `attrs["notes"]` says more."""
        from fulltime.scores.tables import league_table

        with self.connect() as con:
            return league_table(con, competition, season)

    def score(
        self,
        forecaster: Names = None,
        *,
        competition: Names = None,
        season: Names = None,
        from_date: Day = None,
        to_date: Day = None,
    ) -> DataFrame:
        """One row per forecaster and basis, with its scores and its gap to the market."""
        from fulltime.scores.filters import Filters, as_list
        from fulltime.scores.queries import scorecard

        with self.connect() as con:
            filters = Filters.of(competition, season, from_date, to_date)
            return scorecard(con, filters, as_list(forecaster)).to_pandas()

    def compare(
        self,
        a: str,
        b: str,
        *,
        competition: Names = None,
        season: Names = None,
        from_date: Day = None,
        to_date: Day = None,
        difference: float | None = None,
    ) -> DataFrame:
        """Whether `a` is better than `b`, each NAME or NAME:BASIS. One row per two bases that meet."""
        from fulltime.scores.filters import Filters
        from fulltime.scores.queries import compare

        with self.connect() as con:
            return compare(
                con, a, b, Filters.of(competition, season, from_date, to_date), difference
            ).to_pandas()

    def sql(self, query: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None) -> DataFrame:
        """The result of one read-only query. `parameters` fill its `?` or `$name` placeholders."""
        from fulltime.querying import read_only_query

        with self.connect() as con, read_only_query(con, query, parameters) as result:
            return result.df()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        """A read-only DuckDB connection to up-to-date marts. It blocks writers until the block ends."""
        from fulltime.building import Builder

        with self._open(read_only=True) as con:
            if Builder(con, self.path, self._project()).is_current():
                yield con
                return
        with self._writer() as builder:
            builder.catch_up()
        with self._open(read_only=True) as con:
            yield con

    def report(
        self,
        out: PathLike = "site",
        *,
        title: str = "Track record",
        forecaster: Names = None,
        limit: int = 100,
        market: bool = True,
    ) -> Path:
        """Write the track record as a static site, and return its front page. The ledger must verify."""
        from fulltime.folders import replace_files
        from fulltime.report.pages import SiteOptions, site_files
        from fulltime.scores.filters import as_list

        self.verify()
        with self.connect() as con, step("Writing the report"):
            replace_files(Path(out), site_files(con, SiteOptions(title, as_list(forecaster), limit, market)))
        return Path(out) / "index.html"

    def teams(self) -> DataFrame:
        """The names that were paired and why, and those left with their likely partners."""
        from pandas import DataFrame

        from fulltime.names import review

        with self.connect() as con:
            return DataFrame(review.pairs_and_leftovers(con), columns=review.COLUMNS)

    def pair(
        self,
        name: str,
        partner: str,
        kind: Literal["team", "competition"] = "team",
        within: str | None = None,
    ) -> Alias:
        """Record that two names are one. `within` is the partner's competition, if clubs share its name."""
        from fulltime.names.pairing import Windows
        from fulltime.names.review import record_pair

        with self._writing() as con:
            windows = Windows.of(self._project().settings)
            return record_pair(con, kind, name.strip(), partner.strip(), within, windows)

    def unpair(self, name: str, partner: str) -> Alias:
        """Cancel a pair, and never infer it again."""
        from fulltime.names.review import record_undo

        with self._writing() as con:
            return record_undo(con, name.strip(), partner.strip())

    def forecasters(self) -> DataFrame:
        """Each forecaster, with the names that files gave it."""
        return self.sql("from forecasters order by forecaster")

    def merge(self, name: str, into: str) -> int:
        """Join one forecaster to another, or rename it. Returns the load, which `retract` undoes."""
        from fulltime.names.forecasters import record_merge

        with self._writing() as con:
            return record_merge(con, name, into)

    def split(self, name: str) -> int:
        """Make one spelling of a name a forecaster of its own. Returns the load."""
        from fulltime.names.forecasters import record_split

        with self._writing() as con:
            return record_split(con, name)

    def hide(self, name: str) -> int:
        """Keep a forecaster off the site. Returns the load."""
        from fulltime.names.forecasters import record_hiding

        with self._writing() as con:
            return record_hiding(con, name)

    def retract(self, load: int, reason: str) -> Retracted:
        """Withdraw a load, on the record. Its live forecasts stay once their matches have kicked off."""
        from fulltime.ledger import retraction

        with self._writer() as builder:
            builder.begin_write()
            # The load that is withdrawn may be the very one that stops the build.
            with suppress(UserError):
                builder.catch_up()
            retraction.append_retraction(builder.con, int(load), reason, hand_on_keys=builder.is_current())
            builder.catch_up()
            return retraction.aftermath(builder.con, int(load))

    def reset_clock(self, reason: str) -> None:
        """Put on the record that the ledger's last entries were dated too late, so that writing can go on."""
        from fulltime.ledger.append import append_clock_reset

        with self._writer() as builder:
            builder.prepare()
            append_clock_reset(builder.con, reason)
            builder.catch_up()

    def verify(self, head: str | None = None) -> Verification:
        """Recompute the hash chain. Raises if anything was altered, or if it does not contain `head`."""
        from fulltime.ledger.verify import verify_or_refuse

        with self._open(read_only=True) as con, step("Recomputing the hashes"):
            return verify_or_refuse(con, head)

    def export(self, folder: PathLike) -> Verification:
        """Write the ledger and the model's tables as Parquet, which `restore` reads."""
        from fulltime.ledger.archive import export

        with self._open(read_only=True) as con, step("Exporting"):
            return export(con, Path(folder))

    def export_marts(self, folder: PathLike) -> list[Path]:
        """Write each mart as a Parquet file, and return the files."""
        from fulltime.marts_export import export_marts

        with self.connect() as con, step("Exporting"):
            return export_marts(con, Path(folder))

    def restore(self, folder: PathLike) -> Verification:
        """Fill a new warehouse from an export, and build its marts."""
        from fulltime.ledger.archive import restore

        with self._writer() as builder:
            builder.prepare()
            with step("Restoring"):
                checked = restore(builder.con, Path(folder))
            builder.catch_up(is_restored=True)
        return checked

    def benchmark(
        self, data: PathLike | None = None, *, label: str | None = None, holdout: bool = False, seed: int = 0
    ) -> DataFrame:
        """Score the reference recipe, on the warehouse or on a CSV of features. `attrs["notes"]` says how."""
        from fulltime.training import feature_table

        if data:
            return feature_table.evaluated(*feature_table.from_file(Path(data), label), holdout, seed)
        with self._writing() as con:
            table, notes = feature_table.from_warehouse(con)
        return feature_table.evaluated(table, notes, holdout, seed)

    def _project(self) -> Project:
        """Read afresh each time, so that an edit counts from the next call."""
        return find_project(*self._folders)

    def _open(self, read_only: bool = False, path: Path | None = None) -> AbstractContextManager[Connection]:
        from fulltime.database import connect

        return connect(path or self.path, self._project().duckdb_options, read_only)

    @contextmanager
    def _writer(self, is_dry_run: bool = False) -> Iterator[Builder]:
        """The file, locked. A dry run gets a scratch one if it would have to be created or upgraded."""
        from fulltime.building import Builder, is_prepared

        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch) / self.path.name if is_dry_run else self.path
            if is_dry_run and self.path.exists():
                with self._open(read_only=True) as con:
                    path = self.path if is_prepared(con) else Path(shutil.copy(self.path, path))
            with self._open(path=path) as con:
                yield Builder(con, path, self._project())

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """Up-to-date marts to decide from. Whatever the block appends is then paired and built."""
        with self._writer() as builder:
            builder.begin_write()
            builder.catch_up()
            yield builder.con
            builder.catch_up()

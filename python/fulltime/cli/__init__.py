"""The `fulltime` command. Each module imports what is slow inside its commands, to keep --help quick."""

import typer

from fulltime.cli import fetch, forecasters, ledger, load, model, report, sample, scores, teams, warehouse
from fulltime.cli.process import OnceEach, run

app = typer.Typer(
    help="Store football forecasts before kickoff, settle them against results, and score them.\n\n"
    "The warehouse is the file named by FULLTIME_DB, else the one in the dbt profile of a project in this "
    "folder, else fulltime.duckdb.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for command in (
    *(load.load, fetch.fetch, warehouse.build, model.retrain, model.predict, model.table),
    *(scores.score, scores.compare, report.report, warehouse.sql, teams.teams, forecasters.forecasters),
    *(ledger.verify, ledger.retract, ledger.reset_clock, ledger.export, ledger.restore),
    *(warehouse.init, model.benchmark, sample.sample),
):
    app.command(cls=OnceEach)(command)


def main() -> None:
    run(app)

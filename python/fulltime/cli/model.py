"""Commands that train and use the built-in forecasters."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fulltime.cli.output import Format, FormatOption, print_frame, print_result, say
from fulltime.cli.scores import score
from fulltime.errors import UserError
from fulltime.scores import wording
from fulltime.warehouse import Warehouse

if TYPE_CHECKING:
    from fulltime.training.predict import Predicted

Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="The same data and seed give the same result.")]

_ABLATIONS = """
    select forecaster, family, matches, brier_added from feature_ablations
    where run_id = ? order by forecaster, brier_added desc
"""
_UPCOMING = """
    select
        match_date, competition, home_team, away_team, round(columns('^prob_(home|draw|away)$'), 3),
        score_1 as pick, confidence::int as confidence
    from upcoming_forecasts where forecaster = 'meta'
    order by match_date, competition, kickoff_at, home_team
"""


def retrain(
    use: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Also train meta+NAME, with this forecaster as an input. Repeatable."
        ),
    ] = None,
    ablation: Annotated[
        bool,
        typer.Option("--ablation", help="Print what each feature family adds, instead of the scorecard."),
    ] = False,
    seed: Seed = 0,
    format: FormatOption = Format.TABLE,
) -> None:
    """Backtest the built-in forecasters walk-forward, fit the current model and forecast upcoming fixtures.

    Example: fulltime retrain --use my_model
    """
    warehouse = Warehouse()
    done = warehouse.retrain(use, ablation, seed)
    say(f"Run {done.run_id}: backtested {done.matches:,} matches.")
    if not done.has_lightgbm:
        say("LightGBM could not be loaded (it needs libgomp, or libomp on macOS), so the stack ran alone.")
    _report(done.predicted)
    for name in dict.fromkeys(use or []):
        combined = shlex.quote(f"meta+{name}:backtest")
        say(f"To see whether {name} adds anything: fulltime compare {combined} meta:backtest")
    if ablation:
        with warehouse.connect() as con:
            print_result(con.execute(_ABLATIONS, [done.run_id]), format)
    else:
        score(format=format)


def predict(
    match: Annotated[
        str | None, typer.Option(metavar='"A v B"', help="Forecast any match instead, and record nothing.")
    ] = None,
    neutral: Annotated[bool, typer.Option("--neutral", help="With --match: on neutral ground.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="With --match: show how each input moved meta's forecast.")
    ] = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Forecast upcoming fixtures with the stored model, and record in the ledger what has changed.

    Ratings take in every result loaded since the last retrain. Prints meta's forecasts; the mart
    upcoming_forecasts has every forecaster's. It also refreshes team_rankings and season_forecasts.

    Example: fulltime predict --match "Arsenal v Leeds" --explain
    """
    warehouse = Warehouse()
    if match is not None:
        print_frame(warehouse.predict_match(match, neutral=neutral, explain=explain), format, decimals=4)
        return
    if neutral or explain:
        raise UserError(f'--{"neutral" if neutral else "explain"} is about one match. Add --match "A v B".')
    predicted = warehouse.predict()
    if predicted.fixtures or format is not Format.TABLE:
        with warehouse.connect() as con:
            print_result(con.execute(_UPCOMING), format)
    _report(predicted)


def table(
    competition: Annotated[str, typer.Argument(help="Its code or name, like E0.", show_default=False)],
    season: Annotated[str | None, typer.Option(help="Like 2023/24. The current one by default.")] = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Print a league table, with each club's final points and chances if the season is under way.

    The forecast is that of the latest retrain or predict. Points deductions and head-to-head rules are not
    applied.

    Example: fulltime table E0
    """
    print_frame(Warehouse().table(competition, season), format, decimals=3)


def benchmark(
    data: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A CSV of numeric features and a label, instead of the warehouse."),
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The label column, if it is not found by itself.")
    ] = None,
    holdout: Annotated[bool, typer.Option("--holdout", help="Also score a stratified 75/25 split.")] = False,
    seed: Seed = 0,
    format: FormatOption = Format.TABLE,
) -> None:
    """Score the reference recipe: 200 LightGBM trees, then isotonic calibration on their training rows.

    It shows how far an in-sample score flatters, and writes nothing to the record.

    Example: fulltime benchmark --holdout
    """
    scores = Warehouse().benchmark(data, label=label, holdout=holdout, seed=seed)
    print_frame(scores, format)
    say("The in-sample score is on the training rows, so it says nothing about matches to come.")


def _report(predicted: Predicted) -> None:
    if predicted.unlinked:
        shown = ", ".join(predicted.unlinked[:5]) + (", ..." if len(predicted.unlinked) > 5 else "")
        say(f"{len(predicted.unlinked):,} fixture(s) get no forecast: {shown}. {wording.UNLINKED}")
    if not predicted.fixtures:
        say("There are no upcoming fixtures to forecast.")
    elif predicted.is_sample:
        say(f"Forecast {predicted.fixtures:,} synthetic fixtures. A model of the sample records nothing.")
    else:
        say(f"Forecast {predicted.fixtures:,} fixtures, and recorded {predicted.recorded:,} new forecasts.")
    if predicted.too_late:
        say(f"{predicted.too_late:,} were not recorded: they have no kickoff time, and their day has begun.")

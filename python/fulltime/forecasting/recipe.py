"""The reference recipe: a classifier, then per-class isotonic regression fitted on its own training rows.

It is here to be measured. None of its forecasts reach the record.
"""

from dataclasses import dataclass

import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from fulltime.forecasting.history import HOME_MINUS_AWAY, Floats, Ints, Matches
from fulltime.forecasting.opinions import Signals
from fulltime.forecasting.signals import Progress, quietly
from fulltime.forecasting.trees import load_lightgbm

TREES = 200
HELD_OUT = 0.25


@dataclass(frozen=True)
class FeatureTable:
    inputs: Floats
    labels: Ints  # positions in `classes`
    classes: list[str]
    day: Ints | None


@dataclass(frozen=True)
class Score:
    evaluation: str
    trained: int
    scored: int
    by_class: Floats  # each class's mean squared error; the Brier score is their sum

    def briers(self) -> list[float]:
        """The sum, the mean, then each class's."""
        return [float(value) for value in (self.by_class.sum(), self.by_class.mean(), *self.by_class)]


def recipe_table(results: Matches, known: Signals) -> FeatureTable:
    """The recipe's 25 features."""
    columns = [
        *(known.dixon_coles, known.rates, known.elo, known.elo_rating @ HOME_MINUS_AWAY, results.market),
        *(results.form_points, results.form_goals_for, results.form_goals_against, results.rest_days),
        *(results.meetings, results.meeting_goal_difference, results.meeting_draw_rate, results.lineups),
    ]
    labels = results.outcomes.argmax(axis=1)
    return FeatureTable(np.column_stack(columns), labels, ["home", "draw", "away"], results.day)


def evaluate(table: FeatureTable, holdout: bool, seed: int, progress: Progress = quietly) -> list[Score]:
    rows = np.arange(len(table.labels))
    splits = [("in-sample", rows, rows)]
    if holdout:
        train, test = train_test_split(rows, test_size=HELD_OUT, stratify=table.labels, random_state=seed)
        splits.append(("holdout (stratified 75/25)", train, test))
    if table.day is not None:
        is_later = table.day >= np.quantile(table.day, 1 - HELD_OUT, method="higher")
        if len(np.unique(table.labels[~is_later])) == len(table.classes):
            splits.append(("time-ordered (latest 25%)", rows[~is_later], rows[is_later]))
    return [
        Score(name, len(train), len(test), _errors(table, train, test, seed))
        for name, train, test in progress(splits, "Fitting the recipe")
    ]


def _errors(table: FeatureTable, train: Ints, test: Ints, seed: int) -> Floats:
    if lightgbm := load_lightgbm():
        model = lightgbm.LGBMClassifier(
            n_estimators=TREES,
            random_state=seed,
            deterministic=True,
            force_col_wise=True,
            n_jobs=1,
            verbose=-1,
        )
    else:
        fill = SimpleImputer(keep_empty_features=True)
        model = make_pipeline(fill, StandardScaler(), LogisticRegression(max_iter=1000))
    model.fit(table.inputs[train], table.labels[train])
    fitted, raw = model.predict_proba(table.inputs[train]), model.predict_proba(table.inputs[test])
    happened = np.eye(len(table.classes))[table.labels]
    probs = np.column_stack(
        [
            IsotonicRegression(out_of_bounds="clip").fit(seen, target).predict(new)
            for seen, target, new in zip(fitted.T, happened[train].T, raw.T, strict=True)
        ]
    ).clip(1e-15)
    return ((probs / probs.sum(axis=1, keepdims=True) - happened[test]) ** 2).mean(axis=0)

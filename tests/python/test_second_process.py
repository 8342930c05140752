"""Work that is shared with a second process gives what it would in one."""

from dataclasses import fields

import numpy as np

from fulltime import second_process
from fulltime.forecasting import signals
from invented_league import league


def test_ratings_are_the_same_from_two_processes(monkeypatch):
    matches = league()
    monkeypatch.setattr(second_process, "is_allowed", False)
    alone = signals.Rater(matches).signals(matches.is_played)
    monkeypatch.setattr(second_process, "is_allowed", True)
    monkeypatch.setattr(signals, "WORTH_SHARING", 0)
    shared = signals.Rater(matches).signals(matches.is_played)
    for field in fields(alone):
        np.testing.assert_equal(getattr(shared, field.name), getattr(alone, field.name))


def test_shared_jobs_come_back_in_order(monkeypatch):
    monkeypatch.setattr(second_process, "is_allowed", True)
    assert list(second_process.share(pow, [(n, 2) for n in range(50)])) == [n**2 for n in range(50)]

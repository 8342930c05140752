"""The pairing rule alone."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fulltime.names.pairing import Fixtures, Row, Windows, pair_names
from fulltime.names.spelling import abbreviates, resembles
from fulltime.project import find_project

WINDOWS = Windows.of(find_project().settings)


def pairs(listed, played):
    """Each is (day, home, away). Returns the names that get paired."""
    ids = {name: number for number, name in enumerate(sorted({n for _, *names in played for n in names}))}

    def row(source, day, names, match_id=None):
        teams = tuple([ids[name]] if name in ids else [] for name in names)
        return Row(source, "", "L", "Land", day, tuple(names), tuple(names), teams, match_id=match_id)

    fixtures = Fixtures(row("football-data", day, names, i) for i, (day, *names) in enumerate(played))
    found = pair_names([row("forecasts", day, names) for day, *names in listed], fixtures, set(), WINDOWS)
    return {pair.row.names[pair.side]: pair.fixture.names[pair.side] for pair in found}


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("manchester united fc", "man utd", True),
        ("queens park rangers", "qpr", True),
        ("real sociedad ii", "sociedad b", True),
        ("manchester city", "man united", False),
        ("leeds united", "west ham united", False),
        ("arsenal women", "arsenal", False),
        ("barcelona b", "barcelona", False),
        ("club 12", "club 13", False),
    ],
)
def test_resemblance(one, other, alike):
    assert resembles(one, other) == resembles(other, one) == alike


def test_a_lone_row_needs_plain_abbreviations():
    assert abbreviates("man united", "manchester united fc")
    assert pairs([(0, "manchester united", "fulham")], [(0, "man united", "fulham")]) == {
        "manchester united": "man united"
    }
    assert pairs([(0, "reggiana", "pisa")], [(0, "reggina", "pisa")]) == {}


def test_one_known_club_does_not_name_its_opponent():
    assert pairs([(0, "arsenal", "london bees")], [(0, "arsenal", "luton")]) == {}


def test_two_names_that_play_within_two_days_are_two_clubs():
    played = [(0, "fc koln", "aachen"), (0, "bonn", "celle"), (0, "essen", "fulda")]
    listed = [
        (0, "fc koln", "aachen"),
        (0, "bonner sc", "celle"),
        (0, "essener", "fulda"),
        (1, "f koln", "gotha"),
    ]
    assert pairs(listed, played) == {"bonner sc": "bonn", "essener": "essen"}


@given(
    st.permutations([a + b + c for a in "bdk" for b in "ao" for c in "lnr"]), st.integers(2, 9), st.booleans()
)
def test_a_respelled_round_is_paired_without_a_false_merge(stems, size, with_nickname):
    played = [(index % 2, stems[2 * index] + "ton", stems[2 * index + 1] + "ton") for index in range(size)]
    respelled = {name: name[:3] + "chester town" for _, *names in played for name in names}
    if with_nickname and size > 2:
        respelled |= {played[0][1]: "zebras", played[0][2]: played[0][2] + " town"}
    found = pairs([(day, respelled[home], respelled[away]) for day, home, away in played], played)
    assert found == {theirs: ours for ours, theirs in respelled.items()}

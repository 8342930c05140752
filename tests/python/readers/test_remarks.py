"""No score passes as certain beside a word about its status, extra time or penalties."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fulltime.readers import words

CERTAIN, UNCERTAIN = (None, 2, None), (None, 2, "uncertain")
EXTRA, SHOOTOUT, RUNNING = (None, 2, "extra"), (None, 2, "shootout"), ("scheduled", None, None)
AWARDED, ABANDONED = ("awarded", 2, None), ("abandoned", 2, None)


def endings(read, header, cells, **options):
    text = "\n".join([f"date,home,away,score,{header}", *(f'2024-08-17,A,B,2-1,"{cell}"' for cell in cells)])
    return dict(zip(cells, read(text, **options).result("status", "home_goals", "score_period"), strict=True))


NOTES = {
    "Match awarded to A": AWARDED,
    "Won by walkover": AWARDED,
    "Match abandoned after 70 minutes": ABANDONED,
    "Leg 2 of 2; A won; Required Extra Time": EXTRA,
    "a.e.t.": EXTRA,
    "A won 5-4 on penalties": SHOOTOUT,
    "nach Verlängerung": EXTRA,
    "Ganó en la prórroga": EXTRA,
    "après prolongation": EXTRA,
    "Vittoria a tavolino": AWARDED,
    "No extra time was played": UNCERTAIN,
    "Penalty awarded late on": UNCERTAIN,
    "Replay of the abandoned match": UNCERTAIN,
    "Played at Corby; Smith 45' (pen)": CERTAIN,
    "Smith suspended": CERTAIN,
    "": CERTAIN,
}


@pytest.mark.parametrize("header", ["Notes", "Anything else", ""])
def test_a_note_under_any_header(read, header):
    assert endings(read, header, NOTES) == NOTES


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("score.duration", {"REGULAR": CERTAIN, "EXTRA_TIME": (None, 2, "extra"), "PENALTY_SHOOTOUT": EXTRA}),
        ("status_short", {"FT": CERTAIN, "2H": RUNNING, "AWD": AWARDED, "7": UNCERTAIN}),
        ("status", {"2": UNCERTAIN, "3": UNCERTAIN}),
        ("phase", {"finished": CERTAIN, "live": RUNNING}),
        ("elapsed", {"90": CERTAIN, "67": UNCERTAIN, "120": UNCERTAIN}),
        ("is_finished", {"true": CERTAIN, "false": RUNNING}),
        ("abandoned", {"no": CERTAIN, "yes": ABANDONED}),
        ("went_to_overtime", {"no": CERTAIN, "yes": EXTRA}),
        ("away_penalty", {"": CERTAIN, "0": CERTAIN, "4": UNCERTAIN}),
        ("bet_status", {"cancelled": CERTAIN, "won": CERTAIN}),
        ("penalties_missed", {"1": CERTAIN}),
        ("TV", {"Live": CERTAIN}),
    ],
)
def test_a_column_that_nothing_else_reads(read, header, expected):
    assert endings(read, header, expected) == expected


def test_a_column_that_is_ignored_changes_no_score_but_still_casts_doubt(read):
    expected = {"FT": CERTAIN, "live": UNCERTAIN, "AET": UNCERTAIN}
    assert endings(read, "status", expected, columns={"status": "ignore"}) == expected


def test_a_note_beside_the_table_or_in_a_publishers_file(read):
    assert read("date,home,away,score\n2024-08-17,A,B,2-1,aet").result("score_period") == ["extra"]
    found = read("Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,Comment\nE0,17/08/2024,A,B,3,0,Awarded")
    assert (found.info.source, found.result("status")) == ("football-data", ["awarded"])


def test_full_time_beside_the_score_after_extra_time_is_the_ninety_minute_one(read):
    found = read("""
        Date,home,visitor,FT,aet,pens
        2024-08-17,A,B,3-1,NA,away goals
        2024-08-17,C,D,2-0,2-0,5-4
    """)
    assert found.result("home_goals", "away_goals", "score_period") == [(3, 1, None), (2, 0, "regular")]


def test_a_mention_anywhere_in_a_note_is_never_missed(read):
    filler = st.text("abc xyz.;(", max_size=12)
    mentions = st.sampled_from(
        ["extra time", "Extra-Time", "penalties", "shoot-out", "awarded", "abandoned", "AET"]
    )

    @settings(max_examples=10, deadline=None, derandomize=True, database=None)
    @given(st.lists(st.tuples(filler, mentions, filler).map(" ".join), min_size=1, max_size=30, unique=True))
    def check(notes):
        assert CERTAIN not in endings(read, "x", notes).values()

    check()


def test_every_word_is_written_as_it_is_looked_up():
    for language in words.LANGUAGES:
        assert language.keys() - {"dates"} <= words.ENGLISH.keys()
        for table in language.keys() - {"notes", "dates"}:
            assert language[table].keys() <= words.ENGLISH[table].keys()
            listed = " ".join(language[table].values()).replace("|", " ").split()
            assert [word for word in listed if words.key(word) != word] == []

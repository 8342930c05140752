"""Dates, times and zones."""

import time
from datetime import date, datetime, timedelta

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fulltime.errors import UserError
from fulltime.readers.formats import delimited
from fulltime.readers.values.scores import parse_clubs, parse_score
from fulltime.readers.values.times import stamps


def fixtures(dates):
    return "kickoff,home,away\n" + "\n".join(f'"{day}",Club {n},Brook' for n, day in enumerate(dates))


def test_spellings_of_one_day(read):
    days = [
        "2024-08-17",
        "2024/8/17",
        "20240817",
        "17/08/2024",
        "17.8.24",
        "17-08-2024",
        "17-Aug-24",
        "45521",
    ]
    days += ["Sat 17th August 2024", "Aug 17, 2024", "Sat, 17/08/2024", " 2024-08-17 "]
    assert read(fixtures(days)).result("kickoff_date", "kickoff_at") == [("2024-08-17", None)] * len(days)


def test_spellings_of_one_moment(read):
    moments = ["2024-08-17 15:00", "2024-08-17T14:00:00.000Z", "2024-08-17T19:30+05:30", "17/08/2024 3:00 PM"]
    moments += ["2024-08-17 10:00:00-0400", "2024-08-17 14:00:00+00", "17 Aug 2024, 16:00 CEST", "45521.625"]
    moments += ["1723903200", "1723903200000", "Sat, 17 Aug 2024 14:00:00 GMT", "17.08.2024 15.00"]
    found = read(fixtures(moments), timezone="Europe/London")
    assert found.result("kickoff_at") == ["2024-08-17 14:00:00"] * len(moments)


@pytest.fixture
def host_in_tokyo():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        yield
    time.tzset()


def test_the_day_is_as_written_and_the_hosts_zone_does_not_matter(read, host_in_tokyo):
    found = read(fixtures(["2024-08-17 22:00-05:00", "2024-08-17 22:00"]))
    assert found.result("kickoff_date", "kickoff_at") == [
        ("2024-08-17", "2024-08-18 03:00:00"),
        ("2024-08-17", "2024-08-17 22:00:00"),
    ]


def test_in_the_hour_that_repeats_doubt_goes_against_the_forecast(read):
    text = "kickoff,made_at,home,away,pick\n2024-10-27 01:30,2024-10-27 01:30,A,B,1"
    found = read(text, timezone="Europe/London")
    assert found.forecast("kickoff_at", "made_at") == [("2024-10-27 00:30:00", "2024-10-27 01:30:00")]


def test_a_file_of_midnights_has_dates_only(read):
    assert read(fixtures(["2024-08-17 00:00:00"])).result("kickoff_at") == [None]
    assert None not in read(fixtures(["2024-08-17 00:00", "2024-08-17 02:00"])).result("kickoff_at")


def test_what_is_not_a_whole_date_is_refused(read):
    days = ["17 Aug", "August 2024", "2024", "soon", "2024-08-17 25:00", "2024-08-17 15:00 IST", "0024-08-17"]
    assert len(read(fixtures(days), bad_rows=True).reasons) == len(days)


def test_a_time_column_may_be_undecided_but_not_wrong(read):
    times = ["15:00", "TBC", "", "1500", "15:00 BST", "0.625", "teatime"]
    found = read("date,time,home,away\n" + "\n".join(f"2024-08-17,{t},A,B" for t in times), bad_rows=True)
    assert [at and at[11:16] for at in found.result("kickoff_at")] == [
        *("15:00", None, None, "15:00", "14:00", "15:00")
    ]
    assert list(found.reasons) == [8]


@pytest.mark.parametrize("days", [["01/09/2022", "02/09/2022"], ["24-08-17"]])
def test_ambiguous_dates_ask_for_the_option(read, days):
    with pytest.raises(UserError, match=r"ambiguous.*--date-order dmy"):
        read(fixtures(days))


def test_the_option_or_any_one_date_settles_the_order(read):
    assert read(fixtures(["01/09/2022"]), date_order="mdy").result("kickoff_date") == ["2022-01-09"]
    assert read(fixtures(["01/09/2022", "01/13/2022"])).result("kickoff_date")[0] == "2022-01-09"
    assert read(fixtures(["05/05/2022"])).result("kickoff_date") == ["2022-05-05"]
    with pytest.raises(UserError, match="two orders: '13/01/2022' and '01/13/2022'"):
        read(fixtures(["13/01/2022", "01/13/2022"]))


@pytest.mark.parametrize("first", ["01/09/2022", "05/05/2022"])
def test_the_settling_date_may_be_far_into_a_large_file(read, monkeypatch, first):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 200)
    days = read(fixtures([first] * 20 + ["01/09/2022", "01/13/2022"])).result("kickoff_date")
    assert days[-2:] == ["2022-01-09", "2022-01-13"]


def weekly(start, weeks):
    return [date.fromisoformat(start) + timedelta(weeks=n) for n in range(weeks)]


@pytest.mark.parametrize(
    ("days", "lines"),
    [
        ([*weekly("2024-08-17", 3), "2034-09-07"], [5]),
        (["2014-08-24", *weekly("2024-08-17", 2)], [2]),
        ([*weekly("2010-01-02", 100), "2021-12-03", *weekly("2011-12-10", 600)], [102]),
        # None of these is a slip: two seasons a decade apart, finals, a rivalry, one far-off fixture.
        (weekly("2014-08-16", 4) + weekly("2024-08-17", 30), []),
        (["1994-07-17", "2004-07-04", "2014-07-13", "2024-07-14"], []),
        (["2013-03-02", "2022-10-01", "2023-03-04", "2023-11-11"], []),
        ([*weekly("2024-08-17", 9), "2031-01-04"], []),
    ],
)
def test_a_year_mistyped_by_ten_is_refused(read, days, lines):
    found = read(fixtures(days), bad_rows=True)
    assert list(found.reasons) == lines
    assert all("correct the year" in reason for reason in found.reasons.values())


def test_a_stated_season_exposes_or_excuses_an_odd_year(read):
    text = "season,date,home,away\n2024/25,2024-08-17,A,B\n2024/25,2024-08-24,C,D\n{},2014-08-23,E,F"
    assert "years from its season" in read(text.format("2024/25"), bad_rows=True).reasons[4]
    assert read(text.format("2014/15")).results.num_rows == 3


@given(
    st.datetimes(datetime(1950, 1, 1), datetime(2049, 1, 1)).map(lambda at: at.replace(microsecond=0)),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S", "%d/%m/%y %H:%M:%S", "%d %b %Y %I:%M:%S %p", "%d.%m.%Y, %H:%M:%S"]),
)
def test_a_written_time_reads_back(at, spelling):
    assert stamps(pa.array([at.strftime(spelling)]), "dmy").local[0].item() == at


@given(st.text("0123456789-/.:, ()TZ+aetpmv\n\u0662", max_size=24) | st.text(max_size=24))
def test_any_cell_is_a_value_or_unreadable(text):
    found = stamps(pa.array([text]), "dmy")
    assert not (found.is_unreadable[0] and found.local[0].item())
    score, pairing = parse_score(text), parse_clubs(text)
    assert score is None or (score.home is None) == (score.away is None)
    assert pairing is None or len(pairing) == 2

"""A spring in which every status and basis arises. Each case has clubs of its own."""

RESULTS = "kickoff,competition,home_team,away_team,home_goals,away_goals,status\n"
FORECASTS = "kickoff,forecaster,home_team,away_team,made_at,prob_home,prob_draw,prob_away\n"
LOG = "made_at,forecaster,home_team,away_team,pick_home_goals,pick_away_goals\n"
SPI = "season,date,league_id,league,team1,team2,spi1,spi2,prob1,prob2,probtie,score1,score2\n"

# (the ledger's clock, file name, header, rows, options), or (the clock, "retract", file name)
HISTORY = [
    ("2024-03-01T09:00", "fixtures.csv", RESULTS, """
        2024-03-09 15:00,League,Live,Ash,,,
        2024-03-09 15:00,League,Claims,Ash2,,,
        2024-03-09 15:00,League,Daylate,Ash3,,,
        2024-03-09 15:00,League,Weekslate,Ash4,,,
        2024-03-09 15:00,League,Edited,Ash5,,,
        2024-03-09 15:00,League,Putback,Ash6,,,
        2024-03-09 15:00,League,Never,Ash7,,,
        2024-03-09 15:00,League,Kept,Ash8,,,
        2024-03-09,League,Dayonly,Ash9,,,
        2024-03-09 15:00,League,Ownfile,Ash10,,,
        2099-03-09 15:00,Future,Ahead,Ash11,,,
    """),
    ("2024-03-01T10:00", "withdrawn-fixture.csv", RESULTS, "2024-03-09 15:00,League,Hidden,Rowan,,,"),
    ("2024-03-08T09:00", "early.csv", FORECASTS, """
        2024-03-09,ann,Live,Ash,,.2,.3,.5
        2024-03-09,ann,Daylate,Ash3,,.5,.3,.2
        2024-03-09,ann,Weekslate,Ash4,,.5,.3,.2
        2024-03-09,ann,Never,Ash7,,.5,.3,.2
        2024-03-09,ann,Dayonly,Ash9,,.5,.3,.2
        2099-03-09,ann,Ahead,Ash11,,.5,.3,.2
        2099-03-09,ann,Unlisted,Ash13,,.5,.3,.2
    """),
    ("2024-03-08T09:30", "regretted.csv", FORECASTS, """
        2024-03-09,cy,Kept,Ash8,,.1,.1,.8
        2099-03-09,cy,Ahead,Ash11,,.1,.1,.8
    """),
    ("2024-03-08T11:00", "eve.csv", FORECASTS, "2024-03-09,bob,Dayonly,Ash9,,.5,.3,.2"),
    ("2024-03-09T12:00", "moved.csv", RESULTS, "2024-03-09 20:00,League,Putback,Ash6,,,"),
    ("2024-03-09T12:30", "own.csv", "kickoff,forecaster,home_team,away_team,home_goals,away_goals,pick\n",
        "2024-03-09 20:00,dee,Ownfile,Ash10,,,1"),
    ("2024-03-09T14:00", "revised.csv", FORECASTS, "2024-03-09,ann,Live,Ash,,.5,.3,.2"),
    ("2024-03-09T16:00", "during.csv", FORECASTS, """
        2024-03-09,ann,Live,Ash,2024-03-09 14:30,0,0,1
        2024-03-09 20:00,ann,Claims,Ash2,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Edited,Ash5,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Putback,Ash6,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Ownfile,Ash10,2024-03-09 16:00,.5,.3,.2
        2024-03-09,ann,Hidden,Rowan,2024-03-09 16:00,.5,.3,.2
    """),
    ("2024-03-09T17:00", "retract", "withdrawn-fixture.csv"),
    ("2024-04-20T09:00", "results.csv", RESULTS, """
        2024-03-09 15:00,League,Live,Ash,0,1,
        2024-03-09 15:00,League,Claims,Ash2,1,0,
        2024-03-10 15:00,League,Daylate,Ash3,1,0,
        2024-04-13 15:00,League,Weekslate,Ash4,1,0,
        2024-03-09 20:00,League,Edited,Ash5,1,0,
        2024-03-09 20:00,League,Putback,Ash6,1,0,
        2024-03-09 15:00,League,Kept,Ash8,1,0,
        2024-03-09,League,Dayonly,Ash9,1,0,
        2024-03-09,League,Ownfile,Ash10,1,0,
        2024-03-09 20:00,League,Hidden,Rowan,1,0,
        2024-03-09,League,Off,Elm,0,0,postponed
        2024-03-09,League,Fog,Elm2,0,0,abandoned
        2024-03-09,League,Forfeit,Elm3,3,0,awarded
        2024-03-09,Cup,Twice,Elm4,2,0,
        2024-03-12,League,Twice,Elm4,0,2,
        2024-03-09,League,Tie,Elm5,2,0,
        2024-03-11,League,Tie,Elm5,0,2,
        2024-03-09,League,Neutral,Elm6,2,1,
        2024-03-09,League,Sure,Elm7,0,1,
        2024-03-09,League,Level,Elm8,1,0,
        2024-03-09,League,Logged,Elm9,1,0,
        2024-03-09,League,Köln,Elm10,1,0,
        2024-03-09,League,KÖLN,Elm10,1,0,
    """),
    ("2024-04-20T09:10", "london.csv", RESULTS, "2023-08-19 15:00,League,London,Oak,1,0,",
        "--timezone", "Europe/London"),
    ("2024-04-20T09:20", "old.csv", FORECASTS, """
        2023-08-19,ann,London,Oak,2023-08-19T14:30Z,.5,.3,.2
        2024-03-09,ann,Off,Elm,,.5,.3,.2
        2024-03-09,ann,Fog,Elm2,,.5,.3,.2
        2024-03-09,ann,Forfeit,Elm3,,.5,.3,.2
        2024-03-09,ann,Twice,Elm4,,.6,.3,.1
        2024-03-12,ann,Twice,Elm4,,.1,.2,.7
        2024-03-10,ann,Tie,Elm5,,.5,.3,.2
        2024-03-09,ann,Elm6,Neutral,,.2,.3,.5
        2024-03-09,ann,Sure,Elm7,,1,0,0
        2024-03-09,ann,Level,Elm8,,.4,.2,.4
        2024-03-09,ann,Nobody,Nowhere,,.5,.3,.2
        2024-03-09,ann,koln,Elm10,,.5,.3,.2
    """),
    ("2024-04-20T09:30", "log.csv", LOG, """
        2024-03-02 10:00,log,Logged,Elm9,2,1
        2024-03-01 10:00,log,Logged,Elm9,0,1
        2024-02-01 10:00,log,Logged,Elm9,0,1
    """),
    ("2024-04-21T09:00", "old.csv", FORECASTS, "2024-03-09,ann,Sure,Elm7,,0,0,1"),
    ("2024-04-21T09:10", "fixtures-again.csv", RESULTS, "2024-03-09 15:00,League,Live,Ash,,,"),
    ("2024-04-21T09:20", "retract", "regretted.csv"),
    ("2024-04-22T09:00", "fix.csv", RESULTS, "2024-03-16,League,Wobble,Yew,2,1,"),
    ("2024-04-22T09:10", "fix.csv", RESULTS, "2024-03-16,League,Wobble,Yew,1,1,"),
    ("2024-04-22T09:20", "fix.csv", RESULTS, "2024-03-16,League,Wobble,Yew,2,1,"),
    ("2024-04-22T09:30", "cup.csv", RESULTS, "2024-03-20,Cup,Tiebreak,Fir,1,1,"),
    ("2024-04-22T09:40", "cup.csv", RESULTS, """
        2024-03-20,Cup,Tiebreak,Fir,1,1,
        2024-03-23,League,Tiebreak,Fir,4,0,
    """),
    ("2024-04-23T09:00", "spi_matches.csv", SPI, """
        2023,2024-03-05,1818,UEFA Champions League,Extra,Pine,50,50,0.4,0.3,0.3,3,3
        2023,2024-03-05,1818,UEFA Champions League,Unsure,Pine2,50,50,0.4,0.3,0.3,2,1
        2023,2024-03-05,1818,UEFA Champions League,Knockout,Pine3,50,50,0.6,0.4,0,2,1
    """),
    ("2024-04-23T09:10", "cl.json", "", """
        {"name": "UEFA Champions League 2023/24", "matches": [{"date": "2024-03-06", "team1": "Extra",
        "team2": "Pine", "score": {"ft": [2, 2], "et": [3, 3], "p": [4, 2]}}]}
    """),
]  # fmt: skip


def live_through(warehouse):
    for at, name, *rest in HISTORY:
        if name == "retract":
            [(load_id,)] = warehouse.query("select load_id from ledger.loads where file_name = ?", *rest)
            warehouse.retract(load_id, "a mistake", at)
        else:
            header, rows, *options = rest
            warehouse.write(name, header + "".join(f"{row.strip()}\n" for row in rows.strip().splitlines()))
            warehouse.run("load", name, "--no-build", *(options or ["--timezone", "UTC"]), at=at)
    warehouse.run("build")
    return warehouse

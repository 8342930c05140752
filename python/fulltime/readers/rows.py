"""The rows that every reader produces, whatever the file looked like."""

import pyarrow as pa

OUTCOMES = ("home", "draw", "away")
SIDES = ("home", "away")

STATISTICS = tuple(
    f"{side}_{name}"
    for name in ("shots", "shots_on_target", "corners", "red_cards", "xg", "lineup_rating")
    for side in SIDES
)

# Each market's prices, which are valid or invalid together.
MARKETS = {
    **{
        market: tuple(f"{market}_{outcome}" for outcome in OUTCOMES)
        for market in ("odds", "closing_odds", "best_odds", "sharp_odds", "retail_odds", "sharp_closing_odds")
    },
    "totals": ("odds_over", "odds_under"),
    "closing_totals": ("closing_odds_over", "closing_odds_under"),
    "handicap": ("handicap_odds_home", "handicap_odds_away"),
    "closing_handicap": ("closing_handicap_odds_home", "closing_handicap_odds_away"),
}
HANDICAP_LINES = ("handicap", "closing_handicap")
PRICES = tuple(column for columns in MARKETS.values() for column in columns)

# `file` is an index into the files being read. `line` is the line, or sheet row, that a person sees.
_ORIGIN = [("file", pa.int32()), ("line", pa.int32())]
_PAIRING = [
    ("kickoff_date", pa.date32()),  # the day as written
    ("kickoff_at", pa.timestamp("us")),  # UTC; null without a time, or where its zone is unknown
    ("home_team", pa.string()),
    ("away_team", pa.string()),
]

RESULTS = pa.schema(
    [
        *_ORIGIN,
        ("competition", pa.string()),
        ("country", pa.string()),
        ("season", pa.string()),
        *_PAIRING,
        ("home_goals", pa.int32()),
        ("away_goals", pa.int32()),
        ("status", pa.string()),
        ("is_neutral", pa.bool_()),
        ("score_period", pa.string()),  # 'regular': extra time left out; 'uncertain': it may be included
        *[(name, pa.float64()) for name in (*STATISTICS, *PRICES, *HANDICAP_LINES)],
    ]
)

FORECASTS = pa.schema(
    [
        *_ORIGIN,
        ("forecaster", pa.string()),
        ("competition", pa.string()),
        *_PAIRING,
        ("made_at", pa.timestamp("us")),
        ("prob_home", pa.float64()),
        ("prob_draw", pa.float64()),
        ("prob_away", pa.float64()),
        ("pick_home_goals", pa.int32()),
        ("pick_away_goals", pa.int32()),
        ("pick_outcome", pa.string()),
        ("confidence", pa.float64()),
        ("model_version", pa.string()),
        ("is_two_way", pa.bool_()),
    ]
)

REJECTED = pa.schema([*_ORIGIN, ("sheet", pa.string()), ("reason", pa.string()), ("content", pa.string())])

SCHEMAS = {"results": RESULTS, "forecasts": FORECASTS, "rejected": REJECTED}

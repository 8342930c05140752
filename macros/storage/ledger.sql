{% macro ledger_tables() %}
-- Plain SQL only: Python runs this file too, without its first and last lines.

create schema if not exists ledger;

-- The end of the chain, so that deleting the last load shows. The only row that is ever replaced.
create table if not exists ledger.head (
    format_version integer not null,
    load_id integer not null,
    hash text not null
);

create table if not exists ledger.loads (
    load_id integer not null,
    format_version integer not null,
    kind text not null,
    recorded_at timestamp not null,
    source text,
    layout text,
    file_name text,
    path_sha256 text,
    file_sha256 text,
    options text,
    rows_added bigint,
    rows_known bigint,
    rows_corrected bigint,
    rows_rejected bigint,
    notes text,
    retracts_load_id integer,
    reason text,
    previous_hash text not null,
    hash text not null
);

create table if not exists ledger.results (
    row_id bigint not null,
    load_id integer not null,
    line integer,
    competition text,
    country text,
    season text,
    kickoff_date date not null,
    kickoff_at timestamp,
    home_team text not null,
    away_team text not null,
    home_goals integer, away_goals integer,
    status text,
    is_neutral boolean,
    score_period text,
    home_shots double, away_shots double,
    home_shots_on_target double, away_shots_on_target double,
    home_corners double, away_corners double,
    home_red_cards double, away_red_cards double,
    home_xg double, away_xg double,
    home_lineup_rating double, away_lineup_rating double,
    odds_home double, odds_draw double, odds_away double,
    closing_odds_home double, closing_odds_draw double, closing_odds_away double,
    best_odds_home double, best_odds_draw double, best_odds_away double,
    sharp_odds_home double, sharp_odds_draw double, sharp_odds_away double,
    retail_odds_home double, retail_odds_draw double, retail_odds_away double,
    sharp_closing_odds_home double, sharp_closing_odds_draw double, sharp_closing_odds_away double,
    odds_over double, odds_under double,
    closing_odds_over double, closing_odds_under double,
    handicap double, handicap_odds_home double, handicap_odds_away double,
    closing_handicap double, closing_handicap_odds_home double, closing_handicap_odds_away double
);

create table if not exists ledger.forecasts (
    row_id bigint not null,
    load_id integer not null,
    line integer,
    forecaster text not null,
    competition text,
    kickoff_date date,
    kickoff_at timestamp,
    home_team text not null,
    away_team text not null,
    made_at timestamp,
    prob_home double, prob_draw double, prob_away double,
    pick_home_goals integer, pick_away_goals integer,
    pick_outcome text,
    confidence double,
    model_version text,
    is_two_way boolean
);

create table if not exists ledger.aliases (
    row_id bigint not null,
    load_id integer not null,
    kind text not null,
    action text not null,
    origin text not null,
    name text not null,
    source text,
    competition text,
    paired_with text not null,
    paired_source text,
    paired_competition text,
    evidence text
);

create table if not exists ledger.rejected (
    row_id bigint not null,
    load_id integer not null,
    line integer,
    sheet text,
    reason text not null,
    content text
);
{% endmacro %}

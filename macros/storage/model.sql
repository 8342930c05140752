{% macro model_tables() %}
-- Plain SQL only: Python runs this file too, without its first and last lines.

create schema if not exists model;

create table if not exists model.backtest (
    forecaster text not null,
    anchor_key bigint not null,
    prob_home double not null,
    prob_draw double not null,
    prob_away double not null,
    pick_home_goals integer,
    pick_away_goals integer,
    confidence double,
    model_version text
);

create table if not exists model.ratings (
    anchor_key bigint not null,
    home_strength float, away_strength float,
    home_elo float, away_elo float,
    home_shots_rating float, away_shots_rating float,
    home_attack float, away_attack float,
    home_defence float, away_defence float
);

create table if not exists model.upcoming (
    forecaster text not null,
    anchor_key bigint not null,
    made_at timestamp not null,
    model_version text not null,
    prob_home double not null,
    prob_draw double not null,
    prob_away double not null,
    pick_home_goals integer,
    pick_away_goals integer,
    confidence double,
    score_1 text, prob_score_1 double,
    score_2 text, prob_score_2 double,
    score_3 text, prob_score_3 double,
    prob_over_2_5 double,
    prob_both_score double,
    expected_home_goals double,
    expected_away_goals double
);

-- A retrain replaces the three tables above, and adds to the three below.
create table if not exists model.runs (
    run_id integer not null,
    trained_at timestamp not null,
    model_version text not null,
    training_cutoff_date date not null,
    matches integer not null,
    input_hash text not null,
    is_sample boolean not null,
    has_lightgbm boolean not null,
    settings text not null,
    model text not null
);

create table if not exists model.calibrations (
    run_id integer not null,
    forecaster text not null,
    method text not null,
    matches integer not null,
    brier double not null,
    is_chosen boolean not null
);

create table if not exists model.ablations (
    run_id integer not null,
    forecaster text not null,
    family text not null,
    matches integer not null,
    brier_added double not null
);
{% endmacro %}

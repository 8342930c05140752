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
{% endmacro %}

-- One row per match and built-in forecaster, from the latest retrain.
select * from {{ source('predictions', 'backtest') }}

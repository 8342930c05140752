select * from {{ source('predictions', 'backtest') }}

select * from {{ source('model', 'backtest') }}

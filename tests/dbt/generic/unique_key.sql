{#
    No two rows share these columns. Some marts are computed when queried, which for millions of forecasts
    takes minutes. With `by_forecaster`, a warehouse that large has one forecaster's rows tested.
#}
{% test unique_key(model, columns, by_forecaster=false) %}
    {% set forecaster = none %}
    {% if execute and by_forecaster and adapter.get_relation(target.database, 'internal', 'stg_loads') %}
        {% set stored = 'select forecaster from ledger.forecasts union all select forecaster from model.backtest' %}
        {% set forecaster = run_query(
            'select (' ~ stored ~ ' limit 1) from (' ~ stored ~ ') having count(*) > ' ~ var('key_test_forecasts', 0)
        ).rows | map('first') | first %}
    {% endif %}

    select {{ columns | join(', ') }} from {{ model }}
    {% if forecaster %} where forecaster = '{{ forecaster | replace("'", "''") }}' {% endif %}
    group by all
    having count(*) > 1
{% endtest %}

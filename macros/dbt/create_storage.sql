{# Python owns these schemas. Creating them empty lets `dbt build` run before any Python has. #}

{% macro create_storage() %}
    {% if target.type == 'duckdb' %}
        {{ ledger_tables() }}
        {{ model_tables() }}
        -- Any dbt run may redefine the views, so Python may no longer take them as its own.
        drop table if exists internal.built_from;
    {% endif %}
{% endmacro %}

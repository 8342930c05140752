{# Python owns these schemas. Creating them empty lets `dbt build` run before any Python has. #}

{% macro create_storage() %}
    {% if target.type == 'duckdb' %}
        {{ ledger_tables() }}
        {{ model_tables() }}
    {% endif %}
{% endmacro %}

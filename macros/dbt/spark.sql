{# The models that Spark reads as Parquet: everything that a portable model refers to and is not portable. #}
{% macro spark_inputs() %}
    {{ return([
        'stg_forecasts', 'stg_repeats', 'stg_backtest', 'forecaster_spellings', 'resolved_targets', 'matches',
        'market_probabilities'
    ]) }}
{% endmacro %}

{# An absolute path or an address, as the cluster sees it. #}
{% macro spark_input_path(name) -%}
    {{ env_var('FULLTIME_SPARK_INPUT') }}/{{ name }}
{%- endmacro %}

{# Run on DuckDB, after the matches are built: dbt run-operation export_for_spark #}
{% macro export_for_spark() %}
    {% for name in spark_inputs() %}
        {% do run_query(
            "copy (from " ~ ref(name) ~ ") to '" ~ spark_input_path(name) | replace("'", "''")
            ~ "' (format parquet, file_size_bytes '256MB', overwrite)"
        ) %}
    {% endfor %}
{% endmacro %}

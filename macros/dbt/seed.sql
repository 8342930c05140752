{#
    Seeds are loaded as text and converted in staging. dbt's own loader guesses types from the values, which
    turns 0910 into 910 and drops UTC offsets, and it keeps reading the old folder after a checkout is copied.
#}

{% materialization seed, adapter='duckdb' %}
    {% set path = invocation_args_dict.get('project_dir', '.') ~ '/' ~ model.original_file_path %}
    {% call statement('main') %}
        create or replace table {{ this }} as
        select row_number() over () + 1 as line, *
        from read_csv(
            '{{ path | replace("'", "''") }}',
            header = true, skip = 0, all_varchar = true, delim = ',', quote = '"', escape = '"',
            null_padding = true, hive_partitioning = false
        )
    {% endcall %}
    {% do store_result('agate_table', response='OK', agate_table=run_query('from ' ~ this ~ ' limit 10')) %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}

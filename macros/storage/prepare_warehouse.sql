{#
    Runs before every dbt build, and before Python first writes to a file. It refuses to go on if that would
    replace a table of someone else's, and creates the tables that Python fills, so that a bare clone builds.
    A file of an earlier release gains the tables and columns that it lacks, in one transaction.
#}
{% macro prepare_warehouse() %}
    {% if not execute or target.type != 'duckdb' %} {{ return('') }} {% endif %}
    {% set sources = graph.sources.values() | selectattr('package_name', 'eq', 'fulltime')
        | selectattr('source_name', 'in', ['ledger', 'model']) | list %}
    {% set nodes = own_nodes() %}
    {% set existing = run_query(
        "select lower(table_schema || '.' || table_name), if(table_type = 'VIEW', 'view', 'table')"
        ~ ' from information_schema.tables where table_catalog = current_database()'
    ).rows | map('list') | list %}
    {% set names = existing | map('first') | list %}

    {% set wanted = [] %}
    {% for node in sources + nodes %}
        {% set type = 'view' if node.config.get('materialized') == 'view' else 'table' %}
        {% do wanted.append([(node.schema ~ '.' ~ node.get('alias', node.name)) | lower, type]) %}
    {% endfor %}
    {% set has_register = 'internal.own_relations' in names %}
    {% set own = run_query('from internal.own_relations').rows | map('list') | list if has_register
        else made_by_release_0_1(existing, wanted) %}
    {% for name, type in existing | reject('in', own) if name in wanted | map('first') %}
        {% do exceptions.raise_compiler_error(
            'The warehouse holds a ' ~ type ~ ' ' ~ name ~ ' that Fulltime did not make, and will not replace.'
            ~ ' Rename it, or give Fulltime a file of its own with FULLTIME_DB.'
        ) %}
    {% endfor %}

    {% set statements = [] %}
    {% for name, type in (wanted | reject('in', own) | list) + ([] if has_register else own) %}
        {% do statements.append("insert into internal.own_relations values ('" ~ name ~ "', '" ~ type ~ "')") %}
    {% endfor %}
    {% for table in sources if table.schema ~ '.' ~ table.name not in names %}
        {% do statements.append(create_source_table(table)) %}
    {% endfor %}
    {% set columns = run_query(
        "select schema_name || '.' || table_name || '.' || column_name from duckdb_columns()"
        ~ " where database_name = current_database() and schema_name in ('ledger', 'model')"
    ).rows | map('first') | list %}
    {% for table in sources if table.schema ~ '.' ~ table.name in names %}
        {% set name = table.schema ~ '.' ~ table.name %}
        {% for column in table.columns.values() if name ~ '.' ~ column.name not in columns %}
            {% do statements.append('alter table ' ~ name ~ ' add column ' ~ column.name ~ ' ' ~ column.data_type) %}
        {% endfor %}
    {% endfor %}
    {% for name, type in (own if not has_register else []) if name not in wanted | map('first') %}
        {% do statements.append('drop ' ~ type ~ ' ' ~ name) %}
    {% endfor %}
    {# Its row comes back only at the end of a whole build. #}
    {% if 'main.warehouse_status' in names and nodes | selectattr('unique_id', 'in', selected_resources) | list %}
        {% do statements.append('delete from main.warehouse_status') %}
    {% endif %}
    {% if statements %}
        {% do run_query(
            'begin; create schema if not exists internal;'
            ~ ' create table if not exists internal.own_relations (name text, type text); '
            ~ statements | join('; ') ~ '; commit'
        ) %}
    {% endif %}
{% endmacro %}

{% macro create_source_table(table) %}
    create schema if not exists {{ table.schema }};
    create table {{ table.schema }}.{{ table.name }} (
        {% for column in table.columns.values() %}
            {{ column.name }} {{ column.data_type }} {{ 'not null' if column.constraints }},
        {% endfor %}
    )
{% endmacro %}

{# Release 0.1 kept no register. Its tables are known by their names, and some have since been renamed. #}
{% macro made_by_release_0_1(existing, wanted) %}
    {% set names = existing | map('first') | list %}
    {% set schemas = ['ledger', 'model'] + (['internal', 'main'] if 'internal.stg_loads' in names else []) %}
    {% set known = wanted | map('first') | list + [
        'internal.built_from', 'internal.forecast_pairings', 'internal.listing_overlaps', 'internal.listing_spans',
        'internal.pairing_form', 'internal.pairing_matches', 'internal.result_islands', 'internal.stg_rejected',
    ] %}
    {% set made = [] %}
    {% for name, type in existing if 'ledger.head' in names and name in known and name.split('.')[0] in schemas %}
        {% do made.append([name, type]) %}
    {% endfor %}
    {{ return(made) }}
{% endmacro %}

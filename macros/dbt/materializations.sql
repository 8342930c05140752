{#
    DuckDB replaces a table or a view within one transaction, so a crash leaves the old one or the new one.
    dbt's build-aside, rename and drop adds nothing to that, and took a third of the time of a small build.
#}

{% macro replace_relation(type, create_sql) %}
    {% set existing = load_cached_relation(this) %}
    {% set relation = this.incorporate(type=type) %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main') %}
        {% if existing %} drop {{ existing.type }} if exists {{ existing }}; {% endif %}
        {{ create_sql }}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

{% materialization table, adapter='duckdb' %}
    {{ return(replace_relation('table', create_table_as(false, this, compiled_code))) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {{ return(replace_relation('view', create_view_as(this, compiled_code))) }}
{% endmaterialization %}

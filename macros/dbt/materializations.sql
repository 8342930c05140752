{#
    DuckDB replaces a table or a view within one transaction, so a crash leaves the old one or the new one.
    dbt's build-aside, rename and drop adds nothing to that, and took a third of the time of a small build.
#}

{% macro replace_relation(type, create_sql) %}
    {% set existing = load_cached_relation(this) %}
    {% set relation = this.incorporate(type=type) %}
    {% call statement('main', auto_begin=false) %}
        begin;
        {% for hook in pre_hooks %} {{ render(hook.sql) }}; {% endfor %}
        {% if existing %} drop {{ existing.type }} if exists {{ existing }}; {% endif %}
        {{ create_sql }};
        {% for hook in post_hooks %} {{ render(hook.sql) }}; {% endfor %}
        commit;
    {% endcall %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}

{% materialization table, adapter='duckdb' %}
    {{ return(replace_relation('table', create_table_as(false, this, compiled_code))) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {{ return(replace_relation('view', create_view_as(this, compiled_code))) }}
{% endmaterialization %}

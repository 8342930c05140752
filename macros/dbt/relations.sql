{# Relations are named without their catalog, which is the file's name: views then survive a rename. #}

{% macro ref(name) %}
    {# In a package, dbt would prefer the root project's model of the same name. #}
    {% set names = [name, varargs[0]] if varargs else [name] if project_name == 'fulltime' else ['fulltime', name] %}
    {% set relation = builtins.ref(*names, **kwargs).include(database=false) %}
    {% if target.type == 'spark' and name in spark_inputs() %}
        {{ return('parquet.`' ~ spark_input_path(name) ~ '`') }}
    {% endif %}
    {{ return(relation) }}
{% endmacro %}

{% macro source(source_name, table_name) %}
    {{ return(builtins.source(source_name, table_name).include(database=false)) }}
{% endmacro %}

{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}

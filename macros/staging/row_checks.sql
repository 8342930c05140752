{#
    Seeds never pass through Python, so they meet the suites in expectations/ as SQL. This is true for a sound
    row. For any other it stops the build, with the line and the reason that `fulltime load` would give.
#}
{% macro passes_row_checks(kind) %}
    case
        {% for check in suite(kind).get('expectations', []) if 'sql' in check.get('meta', {}) %}
            {% set value = '(' ~ check.meta.sql ~ ')' %}
            {% set reason = "'" ~ check.description | replace("'", "''") | replace('{value}', "' || " ~ value ~ " || '") ~ "'" %}
            when {{ is_unexpected(value, check) }} then {{ refuse(kind, reason) }}
        {% endfor %}
        when true then true
    end
{% endmacro %}

{% macro is_unexpected(value, check) %}
    {% if check.type == 'expect_column_values_to_be_between' %}
        {{ value }} < {{ check.kwargs.get('min_value', 'null') }} or {{ value }} > {{ check.kwargs.get('max_value', 'null') }}
    {% else %}
        {{ value }} {{ {'expect_column_values_to_be_in_set': 'not in', 'expect_column_values_to_not_be_in_set': 'in'}[check.type] }}
        {{ check.kwargs.value_set }}
    {% endif %}
{% endmacro %}

{# Jinja cannot open a file, so DuckDB reads it. #}
{% macro suite(kind) %}
    {% set found = {} %}
    {% if execute %}
        {% set path = project_folder() ~ '/expectations/' ~ kind ~ '.json' %}
        {% do found.update(fromjson(run_query("select content from read_text('" ~ path | replace("'", "''") ~ "')")[0][0])) %}
    {% endif %}
    {% do return(found) %}
{% endmacro %}

{# What the project's YAML declares. The graph is known only once dbt executes, so each is empty before that. #}

{# Fulltime's own models and seeds, which are `warehouse_status` and all that it waits for. #}
{% macro own_nodes() %}
    {% set ids = ['model.fulltime.warehouse_status'] if execute else [] %}
    {% set nodes = [] %}
    {% for id in ids %}
        {% set node = graph.nodes[id] %}
        {% do ids.extend(node.depends_on.get('nodes', []) | select('in', graph.nodes) | reject('in', ids)) %}
        {% do nodes.append(node) if node.config.materialized != 'ephemeral' %}
    {% endfor %}
    {% do return(nodes) %}
{% endmacro %}

{# The statistics and prices that a result row may carry. #}
{% macro measure_columns() %}
    {% set columns = graph.sources['source.fulltime.ledger.results'].columns.values() if execute else [] %}
    {% do return(columns | selectattr('data_type', 'eq', 'double') | list) %}
{% endmacro %}

{# Whether the prices of one market, such as `closing_odds`, can all be right. #}
{% macro are_valid_odds(market) -%}
    {%- set prices = measure_columns() | selectattr('config.meta.market', 'eq', market) | map(attribute='name') | list -%}
    {%- set low, high = graph.sources['source.fulltime.ledger.results'].config.meta.valid_book -%}
    ({{ prices | join(' > 1 and ') }} > 1 and 1 / {{ prices | join(' + 1 / ') }} between {{ low }} and {{ high }})
{%- endmacro %}

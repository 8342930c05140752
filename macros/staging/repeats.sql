{#
    One row for each time that a standing load gave one of these rows: its own, and each that repeated it.
    `given_load_id` and `given_at` say which and when. A growing file multiplies them, so filter first.
#}
{% macro each_time_given(rows, table_name='results') -%}
    select *, load_id as given_load_id, recorded_at as given_at from {{ rows }}
    union all
    select {{ rows }}.*, repeats.load_id, repeats.recorded_at
    from {{ rows }}
    inner join {{ ref('stg_repeats') }} as repeats
        on {{ rows }}.row_id between repeats.first_row_id and repeats.last_row_id
    where repeats.table_name = '{{ table_name }}' and repeats.retracted_at is null and repeats.load_id > {{ rows }}.load_id
{%- endmacro %}

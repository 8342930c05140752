{#
    One 64-bit number for a target, which joins three times as fast as its five columns do. Its value differs
    between engines and versions, so both sides of a join work it out afresh. forecast_targets checks that no
    two targets share it.
#}
{% macro target_hash(rows, prefix='') -%}
    {{ 'xxhash64' if target.type == 'spark' else 'hash' }}(
        {{- rows }}.{{ prefix }}home_team, {{ rows }}.{{ prefix }}away_team, {{ rows }}.{{ prefix }}competition,
        {{- rows }}.target_date, {{ rows }}.is_undated)
{%- endmacro %}

{# The status that a match gives to the forecasts of it that are otherwise in order, and why. #}
{% macro status_by_match(status) -%}
    case {{ status }} when 'finished' then 'settled' when 'scheduled' then 'pending' else 'void' end
{%- endmacro %}

{% macro reason_by_match(status) -%}
    case {{ status }} when 'finished' then null when 'scheduled' then 'no result yet' else 'match ' || {{ status }} end
{%- endmacro %}

{# The status that a match gives to the forecasts of it that are otherwise in order, and why. #}
{% macro match_verdict(status) -%}
    case {{ status }} when 'finished' then 'settled' when 'scheduled' then 'pending' else 'void' end
{%- endmacro %}

{% macro match_reason(status) -%}
    case {{ status }} when 'finished' then null when 'scheduled' then 'no result yet' else 'match ' || {{ status }} end
{%- endmacro %}

{#
    One 64-bit number for a pairing, which joins several times faster than its five columns do. Its value differs
    between engines and versions, so both sides of a join work it out afresh. forecast_pairings checks that no
    two pairings share it.
#}
{% macro pairing_hash(rows, prefix='') -%}
    {{ 'xxhash64' if target.type == 'spark' else 'hash' }}(
        {{- rows }}.{{ prefix }}home_team, {{ rows }}.{{ prefix }}away_team, {{ rows }}.{{ prefix }}competition,
        {{- rows }}.target_date, {{ rows }}.is_undated)
{%- endmacro %}

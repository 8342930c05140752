{#
    One 64-bit number for a target, which joins three times as fast as its seven columns do. Its value differs
    between engines and versions, so both sides of a join work it out afresh. forecast_targets checks that no
    two targets share it.
#}
{% macro target_hash(rows, prefix='') -%}
    {{ 'xxhash64' if target.type == 'spark' else 'hash' }}(
        {{- rows }}.{{ prefix }}home_team, {{ rows }}.{{ prefix }}away_team, {{ rows }}.{{ prefix }}competition,
        {{- rows }}.target_date, {{ rows }}.is_undated, {{ rows }}.target_season, {{ rows }}.target_round)
{%- endmacro %}

{# The status that a match gives to the forecasts of it that are otherwise in order, and why. #}
{% macro status_by_match(matches) -%}
    case
        when {{ matches }}.outcome is not null then 'settled'
        when {{ matches }}.status = 'scheduled' then 'pending'
        else 'void'
    end
{%- endmacro %}

{% macro reason_by_match(matches) -%}
    case
        when {{ matches }}.outcome is not null then null
        when {{ matches }}.status = 'scheduled' then 'no result yet'
        when {{ matches }}.status = 'finished' then 'a second leg with no 90-minute score'
        else 'match ' || {{ matches }}.status
    end
{%- endmacro %}

{#
    A forecast's `status` or `reason`, from what excludes it and what its match gives. The first that applies
    counts: retracted, two-way, a match that is void or unknown, and then the other exclusions.
#}
{% macro judged(what, exclusion, target_status, otherwise) -%}
    {%- set verdicts = {
        'retracted': {'status': 'retracted', 'reason': 'its load was retracted'},
        'two-way': {'status': 'void', 'reason': 'not a three-way forecast'},
        'hindsight': {'status': 'late', 'reason': 'recorded after its result'},
        'late': {'status': 'late', 'reason': 'recorded after the deadline, as that now stands'},
        'made late': {'status': 'late', 'reason': 'made at or after the deadline'},
        'loaded late': {'status': 'late', 'reason': 'loaded after the deadline, with a forecast already on record'},
        'superseded': {'status': 'superseded', 'reason': 'revised in time'},
    } -%}
    case
        when {{ exclusion }} is null then {{ otherwise }}
        {% for name, verdict in verdicts.items() -%}
            {% if name == 'hindsight' %}when {{ target_status }} in ('void', 'unmatched') then {{ otherwise }}{% endif %}
            when {{ exclusion }} = '{{ name }}' then '{{ verdict[what] }}'
        {% endfor %}
    end
{%- endmacro %}

{# Whether an entry of the ledger came before a target's deadline, and before any result of its match. #}
{% macro is_in_time(recorded_at, load_id, targets) -%}
    coalesce(
        {{ recorded_at }} < {{ targets }}.live_before_at
        and ({{ targets }}.result_load_id is null or {{ load_id }} < {{ targets }}.result_load_id),
        false
    )
{%- endmacro %}

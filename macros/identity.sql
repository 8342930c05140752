{# What two spellings must share to be the same name: case, accents, dots, apostrophes and spacing aside. #}
{% macro name_key(name) -%}
    trim(regexp_replace(translate(lower(strip_accents({{ name }})), '.''’`', ''), '[\s\x{a0}]+', ' ', 'g'))
{%- endmacro %}

{# A positive 63-bit number that depends only on the values, in every DuckDB version. #}
{% macro stable_id(values) -%}
    (md5_number_lower(concat_ws('|', {{ values }})) >> 1)::bigint
{%- endmacro %}

{# Whose values count first when sources disagree. #}
{% macro source_rank(source) -%}
    list_position(['user', 'football-data', 'openfootball', 'fivethirtyeight'], {{ source }})
{%- endmacro %}

{# Whose spellings the others are paired with: the steadiest source first. #}
{% macro spelling_rank(source) -%}
    list_position(['football-data', 'openfootball', 'fivethirtyeight', 'user'], {{ source }})
{%- endmacro %}

{# Each file is a listing of its own, since two of them may spell a club differently. #}
{% macro listing_rank(rows) -%}
    {{ spelling_rank(rows ~ '.source') }}::bigint * 1000000000 + {{ rows }}.load_id
{%- endmacro %}

{# Men's, women's and youth sides often share a club's name, and only the competition tells them apart. #}
{% macro squad(competition) -%}
    case
        when regexp_matches(
            lower(strip_accents({{ competition }})),
            'women|ladies|frauen|femen|femin|femmin|vrouwen|damall|kvinn|\b(n?wsl|uwcl|liga f)\b'
        ) then 'women'
        when regexp_matches(lower({{ competition }}), 'youth|primavera|\b(u|under)[ -]?(1[5-9]|2[0-3])\b') then 'youth'
        else 'men'
    end
{%- endmacro %}

{# The body of a recursive CTE named `reach`: every (node, other) joined by a path of (one, other) links. #}
{% macro reachable(nodes, links) -%}
    select node, node as other from {{ nodes }}
    union
    select reach.node, both_ways.other
    from reach
    inner join (select one, other from {{ links }} union select other, one from {{ links }}) as both_ways
        on reach.other = both_ways.one
{%- endmacro %}

{% macro season_starting(year) -%}
    ({{ year }} || '/' || right(({{ year }} + 1)::text, 2))
{%- endmacro %}

{# A calendar day begins 14 hours before UTC's and ends 12 hours after it, somewhere on Earth. #}
{% macro day_begins_anywhere(day) -%}
    ({{ day }} - interval 14 hour)
{%- endmacro %}

{% macro day_ends_everywhere(day) -%}
    ({{ day }} + interval 36 hour)
{%- endmacro %}

{# The build's idea of now. It is never behind the ledger's own clock. #}
{% macro built_at() -%}
    (select greatest(timestamp '{{ (run_started_at | string)[:19] if execute else "2000-01-01" }}', max(recorded_at)) from {{ ref('stg_loads') }})
{%- endmacro %}

{# Join conditions: a team label to the side of a result row, and to one end of an alias. #}
{% macro is_label_of(labels, results, side) -%}
    {{ labels }}.name = {{ results }}.{{ side }}_team
    and {{ labels }}.source = {{ results }}.source
    and {{ labels }}.label = {{ results }}.competition
    and {{ labels }}.country_label = {{ results }}.country
{%- endmacro %}

{% macro is_named_by(labels, aliases, key, prefix) -%}
    {{ labels }}.name_key = {{ aliases }}.{{ key }}
    and {{ labels }}.source = coalesce({{ aliases }}.{{ prefix }}source, {{ labels }}.source)
    and {{ labels }}.label = coalesce({{ aliases }}.{{ prefix }}competition, {{ labels }}.label)
{%- endmacro %}

{# The row and the slot each prefer the other to anything else on offer from that file. #}
{% macro is_mutual_choice() -%}
    preference = min(preference) over (partition by row_id)
    and preference = min(preference) over (partition by load_id, slot_id)
{%- endmacro %}

{# The sources whose ranks are set as bits, best first. #}
{% macro source_names(bits) -%}
    concat_ws(
        ', '
        {%- for name in ['user', 'football-data', 'openfootball', 'fivethirtyeight'] -%}
            , if({{ bits }} & (1 << {{ source_rank("'" ~ name ~ "'") }}) > 0, '{{ name }}', null)
        {%- endfor -%}
    )
{%- endmacro %}

{# What became of a match, in words: 2-1, or its status if it has no score that counts. #}
{% macro result_text() -%}
    case when status = 'finished' then home_goals || '-' || away_goals else status end
{%- endmacro %}

{# A match's competition, over its rows: a catalogued one first, then any that is named. #}
{% macro match_competition(rows) -%}
    arg_min(
        {{ rows }}.competition,
        {{ rows }}.priority - ({{ rows }}.is_known_competition::bigint + {{ rows }}.has_competition::bigint) * 1000000000000
    )
{%- endmacro %}

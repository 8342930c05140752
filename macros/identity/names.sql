{# What two spellings must share to be the same name: case, accents, dots, apostrophes and spacing aside. #}
{% macro name_key(name) -%}
    trim(regexp_replace(translate(lower(strip_accents({{ name }})), '.''’`', ''), '[\s\x{a0}]+', ' ', 'g'))
{%- endmacro %}

{# The same for a forecaster: case, accents and spacing aside. #}
{% macro forecaster_key(name) -%}
    regexp_replace(lower(strip_accents({{ name }})), '[\s\x{a0}]', '', 'g')
{%- endmacro %}

{# Whether a label is of a competition that national teams play in. #}
{% macro is_international(competition) -%}
    (
        regexp_matches(
            lower(strip_accents({{ competition }})),
            'friendl|international|world cup|nations|\beuro\b|copa america|asian cup|gold cup|gulf cup'
        )
        and not contains(lower({{ competition }}), 'club')
    )
{%- endmacro %}

{# Whether a competition's name shows that it is no league. #}
{% macro is_cup(competition) -%}
    regexp_matches(
        lower(strip_accents({{ competition }})),
        '\b(cup|copa|coupe|coppa|taca|trophy|shield|uefa|ucl|uel)\b|pokal|beker|superco[pu]|friendl|play-?off'
        || '|(champions|europa|conference) league|libertadores|sudamericana'
    )
{%- endmacro %}

{# Men's, women's, youth and reserve sides often share a club's name, and only the competition tells them apart. #}
{% macro squad(competition) -%}
    case
        when regexp_matches(
            lower(strip_accents({{ competition }})),
            'women|ladies|frauen|femen|femin|femmin|vrouwen|damall|kvinn|\b(n?wsl|uwcl|liga f)\b'
        ) then 'women'
        when regexp_matches(lower({{ competition }}), 'youth|primavera|\b(u|under)[ -]?(1[5-9]|2[0-3])\b') then 'youth'
        when regexp_matches(lower({{ competition }}), 'reserve|\bpremier league 2\b') then 'reserves'
        else 'men'
    end
{%- endmacro %}

{# A positive 63-bit number that depends only on the values, in every DuckDB version. #}
{% macro stable_id(values) -%}
    (md5_number_lower(concat_ws('|', {{ values }})) >> 1)::bigint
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

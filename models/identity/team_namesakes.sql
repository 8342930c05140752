{% set slack = var('same_day_window_days') %}

with labels as (
    select * from {{ ref('team_labels') }}
),

nodes as (
    select
        node,
        source,
        name_key,
        area,
        squad,
        country is not null as has_country,
        bool_or(label = '') as is_unlabelled,
        bool_or({{ is_cup('competition') }}) as is_in_cup,
        bool_or(regexp_matches(lower(competition), 'uefa|(champions|europa|conference) league'))
            as is_in_europe,
        count(*) over (partition by area) as area_names,
        sum(row_count) as row_count,
        row_number() over (
            order by country is null, {{ spelling_rank('source') }}, is_unlabelled, area, node
        ) as seniority
    from labels
    group by node, name_key, area, squad, country, source
),

namesakes as (
    select
        junior.node as one,
        senior.node as other,
        senior.seniority,
        junior.row_count,
        junior.area = senior.area as is_same_area,
        junior.is_unlabelled,
        -- A few ties, or a European cup, may well have only one club from a country.
        junior.is_in_cup and (junior.is_in_europe or junior.area_names <= 6) as is_guest,
        junior.source = senior.source and junior.source != 'user' as is_one_publisher,
        count(distinct junior.name_key) over (partition by junior.area, senior.area) as names_shared
    from nodes as junior
    inner join nodes as senior
        on
            junior.name_key = senior.name_key
            and junior.squad = senior.squad
            and junior.seniority > senior.seniority
    where junior.area = senior.area or not junior.has_country
),

candidates as (
    select * from namesakes
    where is_same_area or is_unlabelled or is_guest or is_one_publisher or names_shared >= 2
),

days_played as (
    {% for side, other_side in [('home', 'away'), ('away', 'home')] -%}
        select
            labels.node,
            results.load_id,
            results.kickoff_date,
            lower(results.{{ other_side }}_team) as opponent,
            '{{ side }}' as side
        from {{ ref('stg_results') }} as results
        inner join labels on {{ is_label_of('labels', 'results', side) }}
        where
            results.retracted_at is null
            and labels.node in (
                select unnest([c.one, c.other]) from candidates as c
                where not c.is_same_area
            )
        {{ 'union all' if loop.first }}
    {% endfor %}
),

clashing_days as (
    select
        candidates.one,
        candidates.other,
        mine.kickoff_date
    from candidates
    inner join days_played as mine on candidates.one = mine.node
    cross join generate_series(-{{ slack }}, {{ slack }}) as nearby (days)
    inner join days_played as theirs
        on candidates.other = theirs.node and mine.kickoff_date + nearby.days::integer = theirs.kickoff_date
    where not candidates.is_same_area
    group by all
    -- The same side or opponent in another file may well be the same match.
    having
        not bool_or(
            (mine.side = theirs.side or mine.opponent = theirs.opponent) and mine.load_id != theirs.load_id
        )
),

clashes as (
    select
        one,
        other,
        count(*) as day_count
    from clashing_days
    group by all
)

select
    candidates.one,
    candidates.other
from candidates
left join clashes on candidates.one = clashes.one and candidates.other = clashes.other
where coalesce(clashes.day_count, 0) <= 0.2 * candidates.row_count
qualify
    row_number() over (
        partition by candidates.one
        order by candidates.is_same_area desc, candidates.names_shared desc, candidates.seniority asc
    ) = 1

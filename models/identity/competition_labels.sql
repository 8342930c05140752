with recursive catalogue as (
    select * from {{ ref('stg_known_competitions') }}
),

published_labels as (
    select distinct
        catalogue.competition,
        {{ name_key('spelling.label') }} as label_key
    from catalogue, unnest(catalogue.labels) as spelling (label)
),

in_files as (
    select
        load_id,
        source,
        competition as label,
        country as country_label,
        count(*) as row_count,
        count(*) filter (where month(kickoff_date) in (6, 7)) as summer_count,
        count(*) filter (where month(kickoff_date) in (12, 1)) as winter_count,
        list(distinct month(kickoff_date)) as months
    from {{ ref('stg_results') }}
    where retracted_at is null
    group by all
),

-- A file that is mostly internationals is about national teams, whatever its other tournaments are called.
national_files as (
    select load_id from in_files
    group by all
    having 2 * sum(row_count) filter (where {{ is_international('label') }}) >= sum(row_count)
),

used as (
    select
        source,
        label,
        country_label,
        sum(row_count) as row_count,
        sum(summer_count) as summer_count,
        sum(winter_count) as winter_count,
        list_unique(flatten(list(months))) as month_count,
        bool_or(load_id in (select national_files.load_id from national_files)) as is_national
    from in_files
    group by all
),

-- In a user's file only the code itself is taken on trust. Other labels are paired by their fixtures.
labels as (
    select
        used.*,
        {{ name_key('used.label') }} as label_key,
        coalesce(with_country.competition, published_labels.competition) as code,
        coalesce(code, {{ name_key("used.label || '|' || used.country_label") }}) as node
    from used
    left join published_labels
        on
            {{ name_key('used.label') }} = published_labels.label_key
            and (used.source != 'user' or published_labels.label_key = lower(published_labels.competition))
    left join published_labels as with_country
        on
            {{ name_key("used.country_label || ' ' || used.label") }} = with_country.label_key
            and used.source != 'user' and used.country_label != ''
),

spellings as (
    select
        label_key,
        node
    from labels
    union
    select
        label_key,
        competition
    from published_labels
),

links as (
    select
        named.node as one,
        paired.node as other
    from {{ ref('stg_aliases') }} as aliases
    inner join spellings as named on aliases.name_key = named.label_key
    inner join spellings as paired on aliases.paired_key = paired.label_key
    where aliases.kind = 'competition' and aliases.action = 'add' and aliases.is_active
),

reach as ({{ reachable('spellings', 'links') }}
),

merged as (
    select
        reach.node,
        min(catalogue.competition) as code,
        first(members.label order by members.row_count desc nulls last, members.label asc) as label,
        nullif(max(members.country_label), '') as country,
        bool_or(members.is_national) as is_national,
        -- A league that plays through summer and not winter has calendar-year seasons.
        max(members.month_count) >= 4 and sum(members.summer_count) > 2 * sum(members.winter_count)
        and sum(members.summer_count) > 0.1 * sum(members.row_count) as is_calendar_year
    from reach
    left join catalogue on reach.other = catalogue.competition
    left join labels as members on reach.other = members.node
    group by all
),

named as (
    select
        labels.source,
        labels.label,
        labels.country_label,
        labels.label_key,
        coalesce(merged.code, nullif(merged.label, ''), 'Other') as short_name,
        catalogue.competition_name,
        coalesce(catalogue.country, merged.country) as country,
        catalogue.tier,
        merged.is_national and merged.code is null as is_national,
        coalesce(catalogue.is_calendar_year, merged.is_calendar_year) as is_calendar_year,
        catalogue.calendar_last_date,
        merged.code is not null as is_known
    from labels
    inner join merged on labels.node = merged.node
    left join catalogue on merged.code = catalogue.competition
)

select
    * exclude (short_name),
    case
        when count(distinct coalesce(country, '')) over (partition by short_name) > 1 and country is not null
            then short_name || ' (' || country || ')'
        else short_name
    end as competition,
    {{ squad('short_name') }} as squad,
    -- Within one area a name means one club.
    coalesce({{ name_key('country') }}, if(is_national, '!national', '?' || short_name))
    || '|' || squad as area
from named

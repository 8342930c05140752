with recursive pairs as (
    select * from {{ ref('meeting_pairs') }}
),

offers as (
    select
        *,
        row_number() over (order by days_apart asc, is_one_competition desc, seniority asc, senior_id asc)
            as preference
    from pairs
    where may_join
),

choices as (
    select * from offers
    qualify preference = min(preference) over (partition by meeting_id)
),

-- Where two different matches would join the same one, the nearer does.
outbid as (
    select if(one.preference > other.preference, one.meeting_id, other.meeting_id) as meeting_id
    from pairs
    inner join choices as one on pairs.meeting_id = one.meeting_id
    inner join choices as other on pairs.senior_id = other.meeting_id
    where pairs.are_two_matches and one.senior_id = other.senior_id
),

links as (
    select
        choices.meeting_id as one,
        choices.senior_id as other
    from choices
    anti join outbid on choices.meeting_id = outbid.meeting_id
),

linked as (
    select distinct unnest([one, other]) as node from links
),

reach as ({{ reachable('linked', 'links') }}
),

slots as (
    select
        node as meeting_id,
        min(other) as slot_id
    from reach
    group by all
)

select
    meetings.row_id,
    coalesce(slots.slot_id, meetings.meeting_id) as slot_id
from {{ ref('result_meetings') }} as meetings
left join slots on meetings.meeting_id = slots.meeting_id

with timed as (
    select
        *,
        -- Only the ledger's clock is evidence. An imported forecast has no more than its own word.
        epoch(deadline_at - case when basis = 'live' then least(recorded_at, deadline_at) else made_at end)
        / 3600
            as lead_hours
    from {{ ref('settled_forecasts') }}
    where not is_zone_unknown
),

bands (lead_time, from_hours, to_hours) as (
    values
        ('under 1 hour', 0, 1),
        ('1 to 6 hours', 1, 6),
        ('6 to 24 hours', 6, 24),
        ('1 to 3 days', 24, 72),
        ('3 to 7 days', 72, 168),
        ('7 days or more', 168, 'infinity'::double)
),

banded as (
    select
        timed.*,
        bands.lead_time,
        bands.from_hours::bigint as from_hours
    from timed
    inner join bands on timed.lead_hours >= bands.from_hours and timed.lead_hours < bands.to_hours
),

{{ score_slices('banded', 'lead_time, from_hours') }}

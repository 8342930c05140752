with noted as (
    select * from {{ ref('stg_target_notes') }}
    qualify row_id = max(row_id) over (partition by target_row_id)
),

last_note as (
    select coalesce(max(load_id), 0) as load_id from noted
),

-- What the owner has done since: a retraction, a typed pair or a merge, and the last file.
since as (
    select
        max(loads.load_id) filter (
            where loads.kind in ('retraction', 'forecaster')
            or loads.load_id in (
                select typed.load_id from {{ ref('stg_aliases') }} as typed
                where typed.origin = 'typed'
            )
        ) as decision_id,
        max(loads.load_id) filter (where loads.kind in ('file', 'predict')) as file_id
    from {{ ref('stg_loads') }} as loads
    inner join last_note on loads.load_id > last_note.load_id
)

select
    states.* exclude (last_load_id, has_seed),  -- noqa: RF02
    coalesce(
        greatest(
            case when states.last_load_id > last_note.load_id then states.last_load_id end, since.decision_id
        ),
        case when not states.has_seed then since.file_id end
    ) as cause_load_id
from {{ ref('target_states') }} as states
left join noted on states.target_row_id = noted.target_row_id
cross join last_note
cross join since
where
    noted.target_row_id is null
    or states.last_live_row_id is distinct from noted.last_live_row_id
    or states.is_final != noted.is_final
    or (states.match_id is null) != (noted.match_id is null)
    -- With no match, only the passing of time turns pending into unmatched.
    or (states.status != noted.status and states.match_id is not null)
    or states.home_goals is distinct from noted.home_goals
    or states.away_goals is distinct from noted.away_goals
    or {{ markets_differ('noted', 'states') }}
    or states.target_row_id in (select changed.target_row_id from {{ ref('new_forecast_notes') }} as changed)

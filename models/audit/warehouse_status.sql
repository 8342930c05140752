{{ config(materialized='table') }}

-- Built last, so that a build cut short leaves it empty.
{% set leaves = [
    'accuracy_rates', 'aliases', 'biggest_surprises', 'brier_decomposition', 'brier_scores', 'competition_overlaps',
    'confidence_bands', 'conflicts', 'corrections', 'drift', 'feature_ablations', 'forecast_coverage',
    'first_settled_forecasts', 'forecasters', 'key_holders', 'lead_time_scores', 'loads', 'model_calibrations',
    'model_runs', 'model_version_scores', 'rejected_rows', 'schedule_overlaps', 'season_forecasts',
    'team_rankings', 'team_ratings', 'training_matches', 'unmatched_names', 'upcoming_forecasts', 'usable_forecasts'
] %}
-- depends_on: {% for name in leaves %}{{ ref(name) }} {% endfor %}

-- The command builds in steps, and vouches for them by naming its project. A run of plain dbt must be whole.
{% set project = var('fulltime_project', '') if execute else '' %}
{% set left_out = (own_nodes() if execute else []) | selectattr('resource_type', 'eq', 'model')
    | rejectattr('unique_id', 'in', selected_resources) | list %}

select
    shown.is_shown and exists (select 1 from {{ ref('matches') }}) as is_sample,
    (select arg_max(loads.hash, loads.load_id) from {{ ref('stg_loads') }} as loads) as head_hash,
    (select max(loads.load_id) from {{ ref('stg_loads') }} as loads) as last_load_id,
    {{ built_at() }} as built_at,
    (select max(runs.run_id) from {{ ref('stg_runs') }} as runs) as last_run_id,
    '{{ var("fulltime_version") }}' as version,
    nullif('{{ project | replace("'", "''") }}', '') as project,
    timestamp '{{ (run_started_at | string)[:26] if execute else "2000-01-01" }}' as defined_at,
    (select min(targets.unmatched_after_at) from {{ ref('resolved_targets') }} as targets) as expires_at
from {{ ref('stg_sample') }} as shown
where {{ 'true' if project or not left_out else 'false' }}

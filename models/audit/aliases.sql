select
    kind,
    name,
    paired_with,
    origin,
    action,
    evidence,
    is_active,
    source,
    nullif(competition, '') as competition,
    load_id,
    recorded_at,
    row_id
from {{ ref('stg_aliases') }}

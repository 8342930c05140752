select
    kind,
    holder_id,
    arg_max(kept_key, load_id) as kept_key
from {{ source('model', 'kept_keys') }}
group by all

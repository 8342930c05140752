select
    rejected.load_id,
    loads.file_name,
    rejected.sheet,
    rejected.line,
    rejected.reason,
    rejected.content,
    rejected.row_id
from {{ ref('stg_rejected') }} as rejected
inner join {{ ref('stg_loads') }} as loads on rejected.load_id = loads.load_id

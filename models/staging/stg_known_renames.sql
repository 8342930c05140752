select
    {{ name_key('country') }} as country_key,
    {{ name_key('name') }} as name_key,
    {{ name_key('renamed_to') }} as paired_key
from {{ ref('known_renames') }}

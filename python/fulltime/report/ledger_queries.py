"""The lists on the Ledger page: each one's title, summary and query. Column names are the headings."""

_RECORDED = 'recorded_at as "Recorded", load_id as "Load"'
_MATCH = 'match_date as "Match day", home_team || \' v \' || away_team as "Match"'

LEDGER_LISTS = {
    "restatements": (
        "Restatements",
        "Changes to live forecasts after the fact. The bookmakers' probabilities are not published.",
        f"""
        select
            {_RECORDED}, forecaster as "Forecaster", {_MATCH}, field as "Field",
            if(field = 'market', if(old_value = 'none', 'no odds', 'odds'), old_value) as "Was",
            if(field = 'market', if(new_value = 'none', 'no odds', 'new odds'), new_value) as "Now"
        from restatements where list_contains($names::text[], forecaster)
        order by load_id desc, match_date, "Match", forecaster, step, field
        """,
    ),
    "overrules": (
        "Overrules and clock resets",
        "Loads that the owner ranked above every source, and times when the ledger's clock was put back.",
        f"""
        select
            {_RECORDED}, if(is_overrule, 'overrule', 'clock reset') as "Kind", reason as "Reason",
            if(is_retracted, 'no', 'yes') as "In force"
        from loads where is_overrule or kind = 'clock'
        order by load_id desc
        """,
    ),
    "corrections": (
        "Corrections",
        "Results and kickoffs that their source later changed.",
        f"""
        select
            {_RECORDED}, {_MATCH}, source as "Source", field as "Field",
            old_value as "Was", new_value as "Now"
        from corrections
        order by load_id desc, match_date, "Match", field
        """,
    ),
    "conflicts": (
        "Conflicts",
        "Results on which the files disagree, and those that may be listed twice.",
        f"""
        select
            {_MATCH}, kind as "Kind", kept_value as "Counts", overruled_source as "Source",
            overruled_value as "It says"
        from conflicts
        order by match_date desc, "Match", kind, overruled_source, overruled_value
        """,
    ),
    "retractions": (
        "Retractions",
        "Loads that were withdrawn. A live forecast stays on the record once its match has kicked off.",
        f"""
        select {_RECORDED}, retracts_load_id as "Withdrew load", reason as "Reason"
        from loads where retracts_load_id is not null
        order by load_id desc
        """,
    ),
    "forecasters": (
        "Forecasters' names",
        "Forecasters that the owner merged, renamed, split or left off this site.",
        f"""
        with decisions as (
            select
                *,
                action = 'hide' or exists (
                    from internal.forecaster_spellings
                    where spelling in (name, merged_into) and not list_contains($names::text[], forecaster)
                ) as is_secret
            from ledger.forecasters as decisions
            inner join (select load_id, recorded_at, is_retracted from loads) using (load_id)
        )
        select
            {_RECORDED}, action as "Action", if(is_secret, 'not shown', name) as "Name",
            if(is_secret, null, merged_into) as "Into", if(is_retracted, 'no', 'yes') as "In force"
        from decisions
        order by load_id desc
        """,
    ),
    "aliases": (
        "Aliases",
        "Names that count as one, typed or inferred from fixtures.",
        f"""
        select
            {_RECORDED}, origin as "Origin", action as "Action", kind as "Kind", name as "Name",
            paired_with as "Paired with", if(is_active, 'yes', 'no') as "In force"
        from aliases
        order by origin = 'typed' desc, load_id desc, name, paired_with
        """,
    ),
    "loads": (
        "Loads",
        "Every entry in the ledger, and the head hash after it.",
        f"""
        with hidden as (select spelling, name_key from internal.forecaster_spellings where is_hidden)
        select
            {_RECORDED}, kind as "Kind", source as "Source",
            case
                when load_id in (select load_id from ledger.forecasts join hidden on forecaster = spelling)
                    or exists (
                        from hidden where contains(internal.forecaster_key(file_name), name_key)
                    )
                    then 'not shown'
                else parse_filename(file_name)
            end as "File",
            rows_added as "Rows added", if(is_retracted, 'yes', 'no') as "Retracted", hash as "Hash"
        from loads
        order by load_id desc
        """,
    ),
}

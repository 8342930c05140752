{#
    Where Fulltime's files are. A seed's `root_path` says so too, but partial parsing remembers it: a project that
    was copied or moved would go on reading the old folder.
#}
{% macro project_folder() %}
    {% set folder = invocation_args_dict.project_dir ~ ('' if project_name == 'fulltime' else '/dbt_packages/fulltime') %}
    {% set is_there = run_query("from glob('" ~ folder | replace("'", "''") ~ "/dbt_project.yml')").rows | length %}
    {{ return(folder if is_there else graph.nodes['seed.fulltime.results'].root_path) }}
{% endmacro %}

{% macro read_seed_from_project_folder() %}
    {% do model.update(root_path=project_folder()) if execute and target.type == 'duckdb' %}
{% endmacro %}

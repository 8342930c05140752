name: my_football
profile: my_football

flags:
  send_anonymous_usage_stats: false
  # Lets a model of yours share a name with one of Fulltime's, in another schema.
  require_ref_searches_node_package_before_root: true

# dbt_packages/fulltime/dbt_project.yml lists Fulltime's settings. To change one:
#
# vars:
#   fulltime:
#     postponed_after_days: 21

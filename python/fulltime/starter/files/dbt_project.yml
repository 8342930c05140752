name: my_football
profile: my_football

flags:
  send_anonymous_usage_stats: false

# dbt_packages/fulltime/dbt_project.yml lists Fulltime's settings. To change one:
#
# vars:
#   fulltime:
#     postponed_after_days: 21

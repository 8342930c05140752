name: fulltime
version: &version "0.2.0"
profile: fulltime
require-dbt-version: ">=1.12.0"

test-paths: [tests/dbt]
clean-targets: [target, logs]

flags:
  send_anonymous_usage_stats: false
  hints_enabled: false
  # Writing logs/dbt.log takes a tenth of a small build. `--log-level-file debug` turns it back on.
  log_level_file: none

query-comment: null

on-run-start:
  - "{{ prepare_warehouse() }}"

vars:
  # Two rows of the same clubs, or a forecast and a row, this many days apart can mean one match.
  match_window_days: 3
  # Dates this many days apart may be one day in two time zones. Weaker evidence, such as a forecast with home
  # and away reversed, must fall this close.
  same_day_window_days: 1
  # A forecast with no match date means its clubs' next match, within this many days of `made_at`.
  undated_window_days: 14
  # The same for a forecast with no date of any kind, counted from the day it was loaded.
  dateless_window_days: 365
  # `predict` records a forecast for every fixture, and revises those this close to their competition's next one.
  revision_window_days: 14
  # A fixture counts as postponed once its competition has results from this many days later.
  postponed_after_days: 14
  # A match that went to extra time had a first leg if its clubs met the other way round within this many days.
  first_leg_window_days: 60
  # Two names with different matches this many days apart, or fewer, are never one club.
  clash_window_days: 2
  # A club counts as playing at the time if it has a match within this many days.
  active_window_days: 45

  # The matches that make up a club's form, and the meetings that make up two clubs' history.
  form_matches: 5
  form_meetings: 6

  # Extra matches after a double round robin are play-offs if they are at most this share of it.
  play_off_share: 0.03
  # A season is not forecast if one club has more matches in hand than this.
  most_matches_in_hand: 10
  # How many times each season under way is played out.
  season_runs: 10000

  # The Brier gap that `matches_needed` is worked out for.
  brier_difference: 0.005
  # The match days in a rolling gap, and between one drift test's start and the next.
  rolling_match_days: 50
  # The match days before a live record that say what to expect of it.
  expected_match_days: 500

  # Above this many forecasts, the key tests of marts that are computed when queried read one forecaster's rows.
  key_test_forecasts: 100000

  # Not a setting: it tells the command which release built the marts.
  fulltime_version: *version

models:
  fulltime:
    staging:
      +schema: internal
    identity:
      +schema: internal
      +materialized: table
    matches:
      +schema: internal
      +materialized: table
    settlement:
      +schema: internal
    restatements:
      +schema: internal
    features:
      +schema: internal
    leagues:
      +schema: internal
    scores:
      +schema: main
      +tags: [portable]
    comparisons:
      +schema: main
    forecasting:
      +schema: main
    audit:
      +schema: main

seeds:
  fulltime:
    results: &seed
      +schema: internal
      # A seed's columns are the user's to change, and plain `dbt seed` would keep the old ones.
      +full_refresh: true
      +pre-hook: "{{ read_seed_from_project_folder() }}"
    forecasts: *seed
    known_competitions: *seed
    known_renames: *seed

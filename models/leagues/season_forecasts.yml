models:
  - name: season_forecasts
    description: >-
      How will the season end? One row per club in a season under way, from the latest `retrain` or `predict`.
      Points deductions and head-to-head rules are not applied.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: season_forecasts_key
          arguments: {columns: [competition, season, team_id]}
    columns:
      - name: competition
        data_type: text
        description: The competition.
      - name: season
        data_type: text
        description: The season.
      - name: team_id
        data_type: bigint
        description: The club.
      - name: team
        data_type: text
        description: The club's name.
      - name: expected_points
        data_type: double
        description: Its mean final points.
      - name: points_low
        data_type: integer
        description: The lowest total in an 80% interval.
      - name: points_high
        data_type: integer
        description: The highest.
      - name: expected_position
        data_type: double
        description: Its mean final position.
      - name: prob_first
        data_type: double
        description: The chance that it finishes first, from 0 to 1.
      - name: prob_top_four
        data_type: double
        description: The chance of the first four places.
      - name: prob_last_three
        data_type: double
        description: The chance of the last three places.
      - name: played
        data_type: integer
        description: >-
          The matches that it had played then. Fewer than in `standings` if results were loaded since.
      - name: made_at
        data_type: timestamp
        description: When it was forecast (UTC).

models:
  - name: position_forecasts
    description: >-
      Where will each club finish? One row per club and position in a season under way, from the latest
      `retrain` or `predict`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: position_forecasts_key
          arguments: {columns: [competition, season, team_id, position]}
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
      - name: position
        data_type: integer
        description: A final position, from 1.
      - name: prob
        data_type: double
        description: The share of simulated seasons in which it finishes there, from 0 to 1.

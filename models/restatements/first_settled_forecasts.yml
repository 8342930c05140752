models:
  - name: first_settled_forecasts
    description: >-
      How did each live forecast do, before any restatement? One row per live forecast that counted when its
      match first had a result.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: first_settled_forecasts_key
          arguments: {columns: [row_id]}
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: Always `live`.
      - name: match_id
        data_type: bigint
        description: '{{ doc("match_id") }}'
      - name: competition
        data_type: string
        description: '{{ doc("competition") }}'
      - name: season
        data_type: string
        description: '{{ doc("season") }}'
      - name: match_date
        data_type: date
        description: '{{ doc("match_date") }}'
      - name: home_team
        data_type: string
        description: '{{ doc("home_team") }}'
      - name: away_team
        data_type: string
        description: '{{ doc("away_team") }}'
      - name: prob_home
        data_type: double
        description: '{{ doc("prob_home") }}'
      - name: prob_draw
        data_type: double
        description: '{{ doc("prob_draw") }}'
      - name: prob_away
        data_type: double
        description: '{{ doc("prob_away") }}'
      - name: home_goals
        data_type: integer
        description: Home goals as first given. Null for a draw with no exact score.
      - name: away_goals
        data_type: integer
        description: '{{ doc("away_goals") }}'
      - name: outcome
        data_type: string
        description: >-
          `home`, `draw` or `away`, as first given.
      - name: is_outcome_hit
        data_type: boolean
        description: True if it picked that outcome.
      - name: is_exact_hit
        data_type: boolean
        description: True if it picked that score. Null without a score pick or an exact score.
      - name: brier
        data_type: double
        description: Its Brier score then, 0 to 2. Null for a pick without probabilities.
      - name: market_brier
        data_type: double
        description: The market's Brier score then. Null if there were no odds.
      - name: market_closing_brier
        data_type: double
        description: Likewise for the closing odds.
      - name: is_restated
        data_type: boolean
        description: True if it is in `restatements`.
      - name: row_id
        data_type: bigint
        description: The forecast's row in `ledger.forecasts`.

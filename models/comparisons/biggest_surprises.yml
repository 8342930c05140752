models:
  - name: biggest_surprises
    description: Which results did the forecaster least expect? Ten rows per forecaster and basis.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: biggest_surprises_key
          arguments:
            columns: [forecaster, basis, surprise_rank]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: surprise_rank
        data_type: bigint
        description: "1 for the result that the forecaster thought least likely, up to 10."
      - name: match_id
        data_type: bigint
        description: The match, as in `matches`.
      - name: competition
        data_type: string
        description: The competition.
      - name: match_date
        data_type: date
        description: The day the match was played.
      - name: home_team
        data_type: string
        description: The home club.
      - name: away_team
        data_type: string
        description: The away club.
      - name: home_goals
        data_type: integer
        description: Home goals after 90 minutes and stoppage time.
      - name: away_goals
        data_type: integer
        description: Away goals after 90 minutes and stoppage time.
      - name: outcome
        data_type: string
        description: "The result: `home`, `draw` or `away`."
      - name: prob_outcome
        data_type: double
        description: The probability that the forecaster gave that result, from 0 to 1.
      - name: brier
        data_type: double
        description: The forecast's Brier score, from 0 to 2.

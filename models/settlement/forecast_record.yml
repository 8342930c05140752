models:
  - name: forecast_record
    description: >-
      What became of each forecast, and why? One row per stored forecast: the ledger's, the seeds' and the
      backtest's. The markets are derived from odds, so they are not here.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: forecast_record_key
          arguments:
            columns: [row_id, forecaster, match_id]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: match_id
        data_type: bigint
        description: The match it was settled against. Null if none is known.
      - name: status
        data_type: string
        description: >-
          The first that applies of `retracted`, `void`, `unmatched`, `late`, `superseded`, `pending` and
          `settled`.
      - name: reason
        data_type: string
        description: Why it is not settled, or that it is though its timing is unknown. Otherwise null.
      - name: made_at
        data_type: timestamp
        description: '{{ doc("made_at") }}'
      - name: recorded_at
        data_type: timestamp
        description: '{{ doc("recorded_at") }}'
      - name: deadline_at
        data_type: timestamp
        description: '{{ doc("deadline_at") }}'
      - name: competition
        data_type: string
        description: The match's competition, else the forecast's own, else null.
      - name: season
        data_type: string
        description: The match's season. Null without a match.
      - name: match_date
        data_type: date
        description: The match's date, else the forecast's own.
      - name: kickoff_at
        data_type: timestamp
        description: '{{ doc("kickoff_at") }}'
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
      - name: pick_outcome
        data_type: string
        description: '{{ doc("pick_outcome") }}'
      - name: pick_home_goals
        data_type: integer
        description: '{{ doc("pick_home_goals") }}'
      - name: pick_away_goals
        data_type: integer
        description: '{{ doc("pick_away_goals") }}'
      - name: confidence
        data_type: double
        description: '{{ doc("confidence") }}'
      - name: model_version
        data_type: string
        description: '{{ doc("model_version") }}'
      - name: is_flipped
        data_type: boolean
        description: True if it listed the clubs the other way round. Its values are shown turned to fit.
      - name: load_id
        data_type: integer
        description: '{{ doc("load_id") }}'
      - name: line
        data_type: integer
        description: Its line in the file. Null for the built-in forecasters.
      - name: row_id
        data_type: bigint
        description: Its row in `ledger.forecasts`. Negative for a seed, and null for the backtest.
      - name: was_live
        data_type: boolean
        description: >-
          True if it is or once was live. Only one that proved to be hindsight has since changed its basis.
      - name: is_zone_unknown
        data_type: boolean
        description: '{{ doc("is_zone_unknown") }}'
      - name: round
        data_type: string
        description: The round that its file gave, else its match's. Null if neither did.

models:
  - name: settled_forecasts
    description: >-
      How did each forecast do? One row per scored forecast, the markets included: at most one per forecaster,
      basis and match.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: settled_forecasts_key
          arguments:
            columns: [forecaster, basis, match_id]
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
      - name: home_goals
        data_type: integer
        description: '{{ doc("home_goals") }}'
      - name: away_goals
        data_type: integer
        description: '{{ doc("away_goals") }}'
      - name: outcome
        data_type: string
        description: '{{ doc("outcome") }}'
      - name: is_outcome_hit
        data_type: boolean
        description: True if `pick_outcome` happened.
      - name: is_exact_hit
        data_type: boolean
        description: True if both goal totals were right. Null without a score pick.
      - name: brier
        data_type: double
        description: The sum of the three squared errors, 0 to 2. Null without probabilities.
      - name: rps
        data_type: double
        description: Ranked probability score, 0 to 1. Null without probabilities.
      - name: log_loss
        data_type: double
        description: In nats, with the probability floored at 1e-15. Null without probabilities.
      - name: kickoff_at
        data_type: timestamp
        description: '{{ doc("kickoff_at") }}'
      - name: deadline_at
        data_type: timestamp
        description: '{{ doc("deadline_at") }}'
      - name: made_at
        data_type: timestamp
        description: '{{ doc("made_at") }}'
      - name: recorded_at
        data_type: timestamp
        description: '{{ doc("recorded_at") }}'
      - name: model_version
        data_type: string
        description: '{{ doc("model_version") }}'
      - name: is_score_uncertain
        data_type: boolean
        description: '{{ doc("is_score_uncertain") }}'
      - name: load_id
        data_type: integer
        description: '{{ doc("load_id") }}'
      - name: is_own_result
        data_type: boolean
        description: '{{ doc("is_own_result") }}'
      - name: is_own_price
        data_type: boolean
        description: '{{ doc("is_own_price") }}'
      - name: is_zone_unknown
        data_type: boolean
        description: '{{ doc("is_zone_unknown") }}'

unit_tests:
  - name: scores_of_worked_examples
    model: settled_forecasts
    given:
      - input: ref('fulltime', 'judged_forecasts')
        format: csv
        rows: |
          forecaster,is_settled,prob_home,prob_draw,prob_away,pick_home_goals,pick_away_goals,home_goals,away_goals,outcome
          hedged,true,0.5,0.25,0.25,,,0,1,away
          certain,true,1,0,0,,,0,1,away
          tied,true,0.375,0.25,0.375,,,1,0,home
          pick,true,,,,2,1,1,0,home
          tardy,false,0,0,1,,,0,1,away
    expect:
      format: csv
      rows: |
        forecaster,pick_outcome,is_outcome_hit,is_exact_hit,brier,rps
        hedged,home,false,,0.875,0.40625
        certain,home,false,,2,1
        tied,home,true,,0.59375,0.265625
        pick,home,true,false,,

models:
  - name: brier_scores
    description: >-
      How good were the probabilities? One row per forecaster, basis and scope. Raw scores depend on the
      matches, so compare forecasters with `head_to_head`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: brier_scores_key
          arguments:
            columns: [forecaster, basis, scope, competition, season]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: scope
        data_type: string
        description: '{{ doc("score_scope") }}'
      - name: competition
        data_type: string
        description: '{{ doc("score_competition") }}'
      - name: season
        data_type: string
        description: '{{ doc("score_season") }}'
      - name: brier_n
        data_type: bigint
        description: '{{ doc("score_brier_n") }}'
      - name: brier
        data_type: double
        description: '{{ doc("score_brier") }}'
      - name: brier_per_class
        data_type: double
        description: A third of `brier`. Null without probabilities.
      - name: rps
        data_type: double
        description: Mean ranked probability score, from 0 (best) to 1. Null without probabilities.
      - name: log_loss
        data_type: double
        description: Mean log loss in nats, with probabilities floored at 1e-15. Null without probabilities.
      - name: is_small
        data_type: boolean
        description: '{{ doc("score_is_small_brier") }}'
      - name: uncertain_n
        data_type: bigint
        description: '{{ doc("uncertain_n") }}'

unit_tests:
  - name: scopes_weigh_every_forecast_equally
    model: brier_scores
    given:
      - input: ref('fulltime', 'score_sums')
        format: csv
        rows: |
          forecaster,basis,competition,season,brier_n,brier_sum
          ann,live,A,2024,1,1.5
          ann,live,B,2024,3,1.125
    expect:
      format: csv
      rows: |
        scope,competition,season,brier_n,brier,brier_per_class
        overall,,,4,0.65625,0.21875
        season,,2024,4,0.65625,0.21875
        competition,A,,1,1.5,0.5
        competition,B,,3,0.375,0.125
        competition_season,A,2024,1,1.5,0.5
        competition_season,B,2024,3,0.375,0.125

models:
  - name: accuracy_rates
    description: How often were the picks right? One row per forecaster, basis and scope.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: accuracy_rates_key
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
      - name: first_date
        data_type: date
        description: '{{ doc("score_first_date") }}'
      - name: last_date
        data_type: date
        description: '{{ doc("score_last_date") }}'
      - name: outcome_n
        data_type: bigint
        description: '{{ doc("score_outcome_n") }}'
      - name: outcome_hits
        data_type: bigint
        description: '{{ doc("score_outcome_hits") }}'
      - name: outcome_accuracy
        data_type: double
        description: '{{ doc("score_outcome_accuracy") }}'
      - name: outcome_ci_low
        data_type: double
        description: '{{ doc("score_outcome_ci_low") }}'
      - name: outcome_ci_high
        data_type: double
        description: '{{ doc("score_outcome_ci_high") }}'
      - name: is_outcome_small
        data_type: boolean
        description: '{{ doc("score_is_outcome_small") }}'
      - name: exact_n
        data_type: bigint
        description: '{{ doc("score_exact_n") }}'
      - name: exact_hits
        data_type: bigint
        description: '{{ doc("score_exact_hits") }}'
      - name: exact_accuracy
        data_type: double
        description: '{{ doc("score_exact_accuracy") }}'
      - name: exact_ci_low
        data_type: double
        description: '{{ doc("score_exact_ci_low") }}'
      - name: exact_ci_high
        data_type: double
        description: '{{ doc("score_exact_ci_high") }}'
      - name: is_exact_small
        data_type: boolean
        description: '{{ doc("score_is_exact_small") }}'
      - name: uncertain_n
        data_type: bigint
        description: '{{ doc("uncertain_n") }}'

unit_tests:
  - name: each_rate_has_its_own_denominator
    model: accuracy_rates
    given:
      - input: ref('fulltime', 'score_sums')
        format: csv
        rows: |
          forecaster,basis,competition,season,outcome_n,outcome_hits,exact_n,exact_hits
          ann,live,A,2024,30,15,0,0
          ann,live,B,2024,10,10,4,1
    expect:
      format: csv
      rows: |
        scope,competition,outcome_accuracy,exact_n,exact_accuracy,is_outcome_small
        overall,,0.625,4,0.25,false
        season,,0.625,4,0.25,false
        competition,A,0.5,0,,false
        competition,B,1,4,0.25,true
        competition_season,A,0.5,0,,false
        competition_season,B,1,4,0.25,true

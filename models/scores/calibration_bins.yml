models:
  - name: calibration_bins
    description: >-
      Did things happen as often as the forecaster said? One row per forecaster, basis, scope, outcome and
      bin that holds a forecast.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: calibration_bins_key
          arguments:
            columns: [forecaster, basis, scope, competition, season, outcome, bin]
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
      - name: outcome
        data_type: string
        description: "The outcome whose probability is judged: `home`, `draw` or `away`."
      - name: bin
        data_type: bigint
        description: >-
          The tenth that the probability falls in, from 0 to 9. The lower edge is included, and 1.0 is in
          bin 9.
      - name: n
        data_type: bigint
        description: Forecasts in the bin.
      - name: mean_prob
        data_type: double
        description: Mean probability given, from 0 to 1.
      - name: observed_rate
        data_type: double
        description: Share of those matches that had the outcome, from 0 to 1.
      - name: ci_low
        data_type: double
        description: Lower end of the 95% Wilson interval of `observed_rate`.
      - name: ci_high
        data_type: double
        description: Upper end of the 95% Wilson interval of `observed_rate`.
      - name: is_small
        data_type: boolean
        description: True if `n` is under 30.
      - name: uncertain_n
        data_type: bigint
        description: '{{ doc("uncertain_n") }}'

unit_tests:
  - name: bins_include_their_lower_edge
    model: calibration_bins
    given:
      - input: ref('fulltime', 'outcome_forecasts')
        format: csv
        rows: |
          forecaster,basis,competition,season,outcome,prob,is_observed
          ann,live,A,2024,home,0.29999999999999993,true
          ann,live,A,2024,home,0.39,false
          ann,live,A,2024,home,1.0,true
    expect:
      format: csv
      rows: |
        scope,bin,n,observed_rate
        overall,3,2,0.5
        overall,9,1,1
        competition,3,2,0.5
        competition,9,1,1
        season,3,2,0.5
        season,9,1,1
        competition_season,3,2,0.5
        competition_season,9,1,1

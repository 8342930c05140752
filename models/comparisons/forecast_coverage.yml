models:
  - name: forecast_coverage
    description: >-
      What became of every stored forecast, and how many matches were skipped? One row per forecaster and
      basis. The markets are not stored, so they have none.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: forecast_coverage_key
          arguments:
            columns: [forecaster, basis]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: stored_n
        data_type: bigint
        description: Forecasts stored. The seven counts that follow add up to it.
      - name: settled_n
        data_type: bigint
        description: Forecasts scored against a result.
      - name: pending_n
        data_type: bigint
        description: Forecasts waiting for a result.
      - name: superseded_n
        data_type: bigint
        description: Forecasts revised in time.
      - name: late_n
        data_type: bigint
        description: Forecasts made or loaded too late to count.
      - name: unmatched_n
        data_type: bigint
        description: Forecasts whose match is not known.
      - name: void_n
        data_type: bigint
        description: Forecasts whose match was not played as forecast, or that were not three-way.
      - name: retracted_n
        data_type: bigint
        description: Forecasts whose load was withdrawn.
      - name: available_n
        data_type: bigint
        description: >-
          Finished matches in the record's competitions, from its first settled forecast in each to its
          last. Null if none is settled.
      - name: skipped_n
        data_type: bigint
        description: Available matches without a settled forecast. Null if none is settled.
      - name: coverage
        data_type: double
        description: "`settled_n` over `available_n`, from 0 to 1. Null if none is settled."
      - name: restated_n
        data_type: bigint
        description: Live forecasts that are in `restatements`.
      - name: uncertain_n
        data_type: bigint
        description: '{{ doc("uncertain_n") }}'
      - name: own_result_n
        data_type: bigint
        description: Forecasts settled on a result that only the owner's files give.
      - name: own_price_n
        data_type: bigint
        description: Settled forecasts whose match's odds only the owner's files give.

unit_tests:
  - name: skipped_matches_lie_between_the_first_forecast_and_the_last
    model: forecast_coverage
    given:
      - input: ref('fulltime', 'forecast_record')
        format: csv
        rows: |
          forecaster,basis,status
          ann,live,settled
          ann,live,settled
          ann,live,void
      - {input: "ref('fulltime', 'restatements')", rows: []}
      - input: ref('fulltime', 'score_sums')
        format: csv
        rows: |
          forecaster,basis,competition,first_date,last_date
          ann,live,A,2024-05-02,2024-05-04
      - input: ref('fulltime', 'matches')
        format: csv
        rows: |
          competition,match_date,outcome
          A,2024-05-01,home
          A,2024-05-02,home
          A,2024-05-02,home
          A,2024-05-03,home
          A,2024-05-03,
          B,2024-05-03,home
          A,2024-05-04,home
    expect:
      format: csv
      rows: |
        stored_n,settled_n,void_n,late_n,available_n,skipped_n,coverage
        3,2,1,0,4,2,0.5

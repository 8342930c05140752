models:
  - name: head_to_head
    description: >-
      Is it better than the market, or was that luck? One row per forecaster, basis, rival, rival basis and
      scope, on the matches they share.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: head_to_head_key
          arguments:
            columns: [forecaster, basis, scope, competition, season, rival, rival_basis]
            by_forecaster: true
    columns:
      - name: forecaster
        data_type: string
        description: '{{ doc("forecaster") }}'
      - name: basis
        data_type: string
        description: '{{ doc("basis") }}'
      - name: rival
        data_type: string
        description: '{{ doc("score_rival") }}'
      - name: rival_basis
        data_type: string
        description: '{{ doc("score_rival_basis") }}'
      - name: scope
        data_type: string
        description: '{{ doc("score_scope") }}'
      - name: competition
        data_type: string
        description: '{{ doc("score_competition") }}'
      - name: season
        data_type: string
        description: '{{ doc("score_season") }}'
      - name: n
        data_type: bigint
        description: Matches on which both gave probabilities.
      - name: match_days
        data_type: bigint
        description: Days on which those matches were played.
      - name: first_date
        data_type: date
        description: '{{ doc("score_first_date") }}'
      - name: last_date
        data_type: date
        description: '{{ doc("score_last_date") }}'
      - name: brier
        data_type: double
        description: The forecaster's mean Brier score on the shared matches.
      - name: rival_brier
        data_type: double
        description: The rival's mean Brier score on the shared matches.
      - name: brier_diff
        data_type: double
        description: "`brier` minus `rival_brier`. Below zero means the forecaster did better."
      - name: std_error
        data_type: double
        description: Standard error of `brier_diff`, clustered by match day. Null with one match day.
      - name: ci_low
        data_type: double
        description: Lower end of the 95% t interval of `brier_diff`. Null with one match day.
      - name: ci_high
        data_type: double
        description: Upper end of the 95% t interval of `brier_diff`. Null with one match day.
      - name: skill_score
        data_type: double
        description: >-
          1 minus `brier` over `rival_brier`. Above zero means better. Null if the rival was perfect.
      - name: is_small
        data_type: boolean
        description: True under 20 match days, which is too few for a verdict.
      - name: is_sequential
        data_type: boolean
        description: True if either record is live, so that the verdict uses a confidence sequence.
      - name: verdict_low
        data_type: double
        description: >-
          Lower end of the interval that decides the verdict: the confidence sequence if `is_sequential`,
          else `ci_low`. Null with one match day.
      - name: verdict_high
        data_type: double
        description: Upper end of that interval. Null with one match day.
      - name: verdict
        data_type: string
        description: >-
          `better` or `worse` if that interval excludes zero, else `undecided`. Always `undecided` under 20
          match days.
      - name: matches_needed
        data_type: bigint
        description: >-
          Shared matches, in all, at which a true gap of `difference_sought` gets a verdict 80% of the time.
          Null with one match day.
      - name: difference_sought
        data_type: double
        description: The var `brier_difference`.
      - name: uncertain_n
        data_type: bigint
        description: '{{ doc("uncertain_n") }}'

unit_tests:
  - name: the_error_is_clustered_by_day_and_two_days_decide_nothing
    model: head_to_head
    given:
      - input: ref('fulltime', 'benchmark_pairs')
        format: csv
        rows: |
          forecaster,basis,rival,rival_basis,competition,season,match_date,brier,rival_brier
          ann,imported,market,imported,A,2024,2024-05-01,0.25,0.5
          ann,imported,market,imported,A,2024,2024-05-01,0.25,0.5
          ann,imported,market,imported,A,2024,2024-05-08,0.5,0.5
          ann,imported,market,imported,A,2024,2024-05-08,0.5,0.5
      - input: ref('fulltime', 'settled_forecasts')
        format: csv
        rows: |
          forecaster
      - input: ref('fulltime', 'score_sums')
        format: csv
        rows: |
          forecaster
    expect:
      format: csv
      rows: |
        scope,n,match_days,brier_diff,std_error,skill_score,verdict
        overall,4,2,-0.125,0.125,0.25,undecided
        competition,4,2,-0.125,0.125,0.25,undecided
        season,4,2,-0.125,0.125,0.25,undecided
        competition_season,4,2,-0.125,0.125,0.25,undecided

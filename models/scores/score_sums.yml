models:
  - name: score_sums
    description: Sums of scores and hits for each forecaster, basis, competition and season.

unit_tests:
  - name: a_pick_without_probabilities_is_outside_brier_n
    model: score_sums
    given:
      - input: ref('fulltime', 'settled_forecasts')
        format: csv
        rows: |
          forecaster,basis,competition,season,brier,is_outcome_hit,is_exact_hit
          ann,live,A,2024,0.98,false,
          ann,live,A,2024,,true,false
          ann,imported,A,2024,2,false,
    expect:
      format: csv
      rows: |
        basis,n,brier_n,brier_sum,outcome_n,outcome_hits,exact_n,exact_hits
        live,2,1,0.98,2,1,1,0
        imported,1,1,2,1,0,0,0

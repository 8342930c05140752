sources:
  - name: training
    schema: model
    description: What `fulltime retrain` and `fulltime predict` store.
    tables:
      - name: runs
      - name: calibrations
      - name: ablations
      - name: ratings
      - name: upcoming

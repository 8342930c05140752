models:
  - name: expected_gaps
    description: >-
      For each forecaster with a live record and each rival, the gap that its earlier record gives reason to
      expect.

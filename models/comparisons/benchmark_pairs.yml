models:
  - name: benchmark_pairs
    description: One row for each settled forecast and each benchmark's forecast of the same match.

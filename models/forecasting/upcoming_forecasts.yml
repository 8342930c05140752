models:
  - name: upcoming_forecasts
    description: >-
      What does the model expect of the matches to come? One row per scheduled match and built-in
      forecaster, from the latest `retrain` or `predict`. `meta` is the one to read.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: upcoming_forecasts_key
          arguments: {columns: [forecaster, match_id]}
    columns:
      - name: forecaster
        data_type: text
        description: A built-in forecaster.
      - name: match_id
        data_type: bigint
        description: The match, as in `matches`.
      - name: competition
        data_type: text
        description: The match's competition.
      - name: season
        data_type: text
        description: The match's season.
      - name: match_date
        data_type: date
        description: The day of the match.
      - name: kickoff_at
        data_type: timestamp
        description: Kickoff in UTC. Null if only the date is known.
      - name: home_team
        data_type: text
        description: The home club.
      - name: away_team
        data_type: text
        description: The away club.
      - name: prob_home
        data_type: double
        description: Probability of a home win, strictly between 0 and 1.
      - name: prob_draw
        data_type: double
        description: Probability of a draw, strictly between 0 and 1.
      - name: prob_away
        data_type: double
        description: Probability of an away win, strictly between 0 and 1.
      - name: pick_home_goals
        data_type: integer
        description: >-
          Home goals in the likeliest score. Null for `elo` and `base_rate`, which do not model goals.
      - name: pick_away_goals
        data_type: integer
        description: >-
          Away goals in the likeliest score. Null for `elo` and `base_rate`, which do not model goals.
      - name: confidence
        data_type: double
        description: >-
          0 to 100, from the inputs' quality, the clubs' history and the models' agreement. Not a hit rate.
          Null for `elo` and `base_rate`, which do not model goals.
      - name: score_1
        data_type: text
        description: >-
          The likeliest score, such as 2-1. Null for `elo` and `base_rate`, which do not model goals.
      - name: prob_score_1
        data_type: double
        description: Probability of `score_1`, and null with it.
      - name: score_2
        data_type: text
        description: >-
          The second likeliest score, such as 2-1. Null for `elo` and `base_rate`, which do not model goals.
      - name: prob_score_2
        data_type: double
        description: Probability of `score_2`, and null with it.
      - name: score_3
        data_type: text
        description: >-
          The third likeliest score, such as 2-1. Null for `elo` and `base_rate`, which do not model goals.
      - name: prob_score_3
        data_type: double
        description: Probability of `score_3`, and null with it.
      - name: prob_over_2_5
        data_type: double
        description: >-
          Probability of three goals or more. Null for `elo` and `base_rate`, which do not model goals.
      - name: prob_both_score
        data_type: double
        description: >-
          Probability that both sides score. Null for `elo` and `base_rate`, which do not model goals.
      - name: expected_home_goals
        data_type: double
        description: Mean home goals. Null for `elo` and `base_rate`, which do not model goals.
      - name: expected_away_goals
        data_type: double
        description: Mean away goals. Null for `elo` and `base_rate`, which do not model goals.
      - name: model_version
        data_type: text
        description: The model that made it, as in `model_runs`.
      - name: made_at
        data_type: timestamp
        description: When it was made, in UTC.
      - name: is_sample
        data_type: boolean
        description: Whether the match is synthetic. Such forecasts never reach the ledger.

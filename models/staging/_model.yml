# The one declaration of the tables that Python keeps beside the ledger. dbt creates them from it.
sources:
  - name: model
    description: What `retrain`, `predict` and `retract` store outside the chain. An export carries it along.
    tables:
      - name: backtest
        description: One row per built-in forecaster and finished match, from the latest retrain.
        columns:
          - &forecaster
            name: forecaster
            data_type: text
            constraints: &required [{type: not_null}]
            description: A built-in forecaster.
          - &anchor_key {name: anchor_key, data_type: bigint, constraints: *required, description: The match.}
          - &prob_home {name: prob_home, data_type: double, constraints: *required, description: From 0 to 1.}
          - &prob_draw {name: prob_draw, data_type: double, constraints: *required, description: From 0 to 1.}
          - &prob_away {name: prob_away, data_type: double, constraints: *required, description: From 0 to 1.}
          - &pick_home {name: pick_home_goals, data_type: integer, description: The likeliest score.}
          - &pick_away {name: pick_away_goals, data_type: integer, description: Likewise.}
          - &confidence {name: confidence, data_type: double, description: From 0 to 100.}
          - {name: model_version, data_type: text, description: The retrain's version.}
          - &home_team_id
            name: home_team_id
            data_type: bigint
            description: The home club at the time. The row lapses if the match's sides are swapped.

      - name: ratings
        description: One row per finished match, with both clubs' ratings before it. See `team_ratings`.
        columns:
          - *anchor_key
          - {name: home_strength, data_type: float, description: Strength in goals.}
          - {name: away_strength, data_type: float, description: Likewise.}
          - {name: home_elo, data_type: float, description: Elo in points.}
          - {name: away_elo, data_type: float, description: Likewise.}
          - {name: home_shots_rating, data_type: float, description: Strength by shots.}
          - {name: away_shots_rating, data_type: float, description: Likewise.}
          - {name: home_attack, data_type: float, description: A factor on goals scored.}
          - {name: away_attack, data_type: float, description: Likewise.}
          - {name: home_defence, data_type: float, description: A factor on goals conceded.}
          - {name: away_defence, data_type: float, description: Likewise.}
          - *home_team_id

      - name: upcoming
        description: One row per built-in forecaster and fixture, from the latest `retrain` or `predict`.
        columns:
          - *forecaster
          - *anchor_key
          - {name: made_at, data_type: timestamp, constraints: *required, description: When (UTC).}
          - {name: model_version, data_type: text, constraints: *required, description: The retrain's version.}
          - *prob_home
          - *prob_draw
          - *prob_away
          - *pick_home
          - *pick_away
          - *confidence
          - {name: score_1, data_type: text, description: The likeliest score.}
          - {name: prob_score_1, data_type: double, description: Its probability.}
          - {name: score_2, data_type: text, description: The second likeliest score.}
          - {name: prob_score_2, data_type: double, description: Its probability.}
          - {name: score_3, data_type: text, description: The third likeliest score.}
          - {name: prob_score_3, data_type: double, description: Its probability.}
          - {name: prob_over_2_5, data_type: double, description: The probability of three goals or more.}
          - {name: prob_both_score, data_type: double, description: The probability that both clubs score.}
          - {name: expected_home_goals, data_type: double, description: The mean of the home club's goals.}
          - {name: expected_away_goals, data_type: double, description: Likewise.}
          - *home_team_id

      - name: rankings
        description: One row per team, from the latest `retrain` or `predict`. See `team_rankings`.
        columns:
          - &team_id {name: team_id, data_type: bigint, constraints: *required, description: The team.}
          - {name: is_national, data_type: boolean, constraints: *required, description: Its scale.}
          - {name: linked_group, data_type: integer, constraints: *required, description: Its group.}
          - {name: rating, data_type: double, constraints: *required, description: In goals a match.}
          - {name: uncertainty, data_type: double, constraints: *required, description: Likewise.}
          - &made_at {name: made_at, data_type: timestamp, constraints: *required, description: When (UTC).}

      - name: positions
        description: One row per club and final position, in each season that was simulated.
        columns:
          - &competition {name: competition, data_type: text, constraints: *required, description: The league.}
          - &season {name: season, data_type: text, constraints: *required, description: Its season.}
          - *team_id
          - {name: position, data_type: integer, constraints: *required, description: From 1.}
          - &runs {name: runs, data_type: integer, constraints: *required, description: Runs that ended so.}
          - *made_at

      - name: points
        description: One row per club and final total that some run gave it.
        columns:
          - *competition
          - *season
          - *team_id
          - {name: points, data_type: integer, constraints: *required, description: Its final points.}
          - *runs
          - {name: played, data_type: integer, constraints: *required, description: Its matches so far.}
          - *made_at

      - name: runs
        description: One row per retrain. See `model_runs`.
        config:
          loaded_at_field: trained_at
          freshness:
            warn_after: {count: 45, period: day}
        columns:
          - &run_id {name: run_id, data_type: integer, constraints: *required, description: The retrain.}
          - {name: trained_at, data_type: timestamp, constraints: *required, description: When (UTC).}
          - {name: model_version, data_type: text, constraints: *required, description: A hash of the model.}
          - name: training_cutoff_date
            data_type: date
            constraints: *required
            description: The day of its last result.
          - &matches {name: matches, data_type: integer, constraints: *required, description: Matches used.}
          - {name: input_hash, data_type: text, constraints: *required, description: A hash of its inputs.}
          - {name: is_sample, data_type: boolean, constraints: *required, description: True on the sample.}
          - {name: has_lightgbm, data_type: boolean, constraints: *required, description: True if it had trees.}
          - {name: settings, data_type: text, constraints: *required, description: As JSON.}
          - {name: model, data_type: text, constraints: *required, description: The fitted model as JSON.}

      - name: calibrations
        description: One row per retrain, meta-learner and calibration method.
        columns:
          - *run_id
          - *forecaster
          - {name: method, data_type: text, constraints: *required, description: The method.}
          - *matches
          - {name: brier, data_type: double, constraints: *required, description: Its out-of-fold score.}
          - {name: is_chosen, data_type: boolean, constraints: *required, description: True for the one kept.}

      - name: ablations
        description: One row per `retrain --ablation`, meta-learner and feature family.
        columns:
          - *run_id
          - *forecaster
          - {name: family, data_type: text, constraints: *required, description: The features left out.}
          - *matches
          - {name: brier_added, data_type: double, constraints: *required, description: What they are worth.}

      - name: kept_keys
        description: >-
          One row per retraction and each standing row or label that takes over a key from the load withdrawn.
        columns:
          - {name: load_id, data_type: integer, constraints: *required, description: The retraction.}
          - {name: kind, data_type: text, constraints: *required, description: "`match` or `team`."}
          - name: holder_id
            data_type: bigint
            constraints: *required
            description: The result row or the team label that stays.
          - name: kept_key
            data_type: bigint
            constraints: *required
            description: The `anchor_key` or `team_id` that it had.

# The one declaration of the ledger's tables. dbt creates them from it, and the readers shape their rows by it.
sources:
  - name: ledger
    description: >-
      The append-only, hash-chained record. `fulltime load` writes it, and no dbt command can change it. Values
      stand as the files gave them, and null means that a file gave none.
    config:
      meta:
        # A market's decimal odds are valid if each exceeds 1 and their inverses sum to within this range.
        valid_book: [0.97, 1.3]
    tables:
      - name: head
        description: >-
          One row, the end of the chain, so that deleting the last load shows. It alone is ever replaced.
        columns:
          - name: format_version
            data_type: integer
            constraints: &required [{type: not_null}]
            description: The ledger format of the last load.
          - {name: load_id, data_type: integer, constraints: *required, description: The last load.}
          - {name: hash, data_type: text, constraints: *required, description: That load's hash.}

      - name: loads
        description: One row per entry in the chain.
        config:
          loaded_at_field: recorded_at
          freshness:
            warn_after: {count: 8, period: day}
        columns:
          - {name: load_id, data_type: integer, constraints: *required, description: Its place in the chain.}
          - {name: format_version, data_type: integer, constraints: *required, description: How it is hashed.}
          - name: kind
            data_type: text
            constraints: *required
            description: '{{ doc("load_kind") }}'
          - name: recorded_at
            data_type: timestamp
            constraints: *required
            description: The ledger's clock (UTC).
          - {name: source, data_type: text, description: "A publisher, `user` or `fulltime`."}
          - {name: layout, data_type: text, description: How the file was read.}
          - {name: file_name, data_type: text, description: The file's name.}
          - {name: path_sha256, data_type: text, description: "A hash of its path, which stays private."}
          - {name: file_sha256, data_type: text, description: A hash of its bytes.}
          - {name: options, data_type: text, description: "The options it was loaded with, as JSON."}
          - {name: rows_added, data_type: bigint, description: Rows stored.}
          - {name: rows_known, data_type: bigint, description: Rows not stored again. See `repeats`.}
          - {name: rows_corrected, data_type: bigint, description: Stored rows that changed a score.}
          - {name: rows_rejected, data_type: bigint, description: Bad rows that were skipped.}
          - {name: notes, data_type: text, description: What else was left out.}
          - {name: retracts_load_id, data_type: integer, description: The load that a retraction withdraws.}
          - {name: reason, data_type: text, description: "Why it retracts, overrules or resets the clock."}
          - {name: previous_hash, data_type: text, constraints: *required, description: The hash before it.}
          - {name: hash, data_type: text, constraints: *required, description: The head after it.}
          - {name: is_overrule, data_type: boolean, description: True if its rows outrank every source.}
          - {name: is_backtest, data_type: boolean, description: Reserved. True for a user's own backtest.}
          - name: salt
            data_type: text
            description: A random secret that keeps its digests from being guessed. No mart shows it.

      - name: results
        description: One row per result or fixture that a load added.
        columns:
          - &row_id {name: row_id, data_type: bigint, constraints: *required, description: Its place in the table.}
          - &load_id {name: load_id, data_type: integer, constraints: *required, description: Its load.}
          - &line {name: line, data_type: integer, description: Its line in the file or its row in the sheet.}
          - {name: competition, data_type: text, description: The competition's label.}
          - {name: country, data_type: text, description: The competition's country.}
          - {name: season, data_type: text, description: The season's label.}
          - {name: kickoff_date, data_type: date, constraints: *required, description: The day as written.}
          - {name: kickoff_at, data_type: timestamp, description: "Kickoff, in UTC unless `is_kickoff_local`."}
          - {name: home_team, data_type: text, constraints: *required, description: The home club.}
          - {name: away_team, data_type: text, constraints: *required, description: The away club.}
          - {name: home_goals, data_type: integer, description: Home goals.}
          - {name: away_goals, data_type: integer, description: Away goals.}
          - {name: status, data_type: text, description: One of the statuses of `matches`.}
          - {name: is_neutral, data_type: boolean, description: True at a neutral venue.}
          - name: score_period
            data_type: text
            description: >-
              `regular` if extra time is left out, `uncertain` if it may be included, and `extra` or `shootout`
              if the match is known to have gone that far.
          - {name: home_shots, data_type: double, description: Shots.}
          - {name: away_shots, data_type: double, description: Likewise.}
          - {name: home_shots_on_target, data_type: double, description: Shots on target.}
          - {name: away_shots_on_target, data_type: double, description: Likewise.}
          - {name: home_corners, data_type: double, description: Corners.}
          - {name: away_corners, data_type: double, description: Likewise.}
          - {name: home_red_cards, data_type: double, description: Red cards.}
          - {name: away_red_cards, data_type: double, description: Likewise.}
          - {name: home_xg, data_type: double, description: Expected goals.}
          - {name: away_xg, data_type: double, description: Likewise.}
          - name: home_lineup_rating
            data_type: double
            description: The starting eleven's rating on any scale.
          - {name: away_lineup_rating, data_type: double, description: Likewise.}
          - name: odds_home
            data_type: double
            config: &odds {meta: {market: odds}}
            description: The average price before closing.
          - {name: odds_draw, data_type: double, config: *odds, description: Likewise.}
          - {name: odds_away, data_type: double, config: *odds, description: Likewise.}
          - name: closing_odds_home
            data_type: double
            config: &closing_odds {meta: {market: closing_odds}}
            description: The average closing price.
          - {name: closing_odds_draw, data_type: double, config: *closing_odds, description: Likewise.}
          - {name: closing_odds_away, data_type: double, config: *closing_odds, description: Likewise.}
          - name: best_odds_home
            data_type: double
            config: &best_odds {meta: {market: best_odds}}
            description: The best price before closing.
          - {name: best_odds_draw, data_type: double, config: *best_odds, description: Likewise.}
          - {name: best_odds_away, data_type: double, config: *best_odds, description: Likewise.}
          - name: sharp_odds_home
            data_type: double
            config: &sharp_odds {meta: {market: sharp_odds}}
            description: A low-margin bookmaker's price before closing.
          - {name: sharp_odds_draw, data_type: double, config: *sharp_odds, description: Likewise.}
          - {name: sharp_odds_away, data_type: double, config: *sharp_odds, description: Likewise.}
          - name: retail_odds_home
            data_type: double
            config: &retail_odds {meta: {market: retail_odds}}
            description: A high-street bookmaker's price before closing.
          - {name: retail_odds_draw, data_type: double, config: *retail_odds, description: Likewise.}
          - {name: retail_odds_away, data_type: double, config: *retail_odds, description: Likewise.}
          - name: sharp_closing_odds_home
            data_type: double
            config: &sharp_closing_odds {meta: {market: sharp_closing_odds}}
            description: A low-margin bookmaker's closing price.
          - name: sharp_closing_odds_draw
            data_type: double
            config: *sharp_closing_odds
            description: Likewise.
          - name: sharp_closing_odds_away
            data_type: double
            config: *sharp_closing_odds
            description: Likewise.
          - name: odds_over
            data_type: double
            config: &totals {meta: {market: totals}}
            description: The average price of over 2.5 goals before closing.
          - {name: odds_under, data_type: double, config: *totals, description: Likewise.}
          - name: closing_odds_over
            data_type: double
            config: &closing_totals {meta: {market: closing_totals}}
            description: The average closing price of over 2.5 goals.
          - {name: closing_odds_under, data_type: double, config: *closing_totals, description: Likewise.}
          - {name: handicap, data_type: double, description: The home club's Asian handicap in goals.}
          - name: handicap_odds_home
            data_type: double
            config: &handicap {meta: {market: handicap}}
            description: The average price at that handicap.
          - {name: handicap_odds_away, data_type: double, config: *handicap, description: Likewise.}
          - {name: closing_handicap, data_type: double, description: The handicap at the close.}
          - name: closing_handicap_odds_home
            data_type: double
            config: &closing_handicap {meta: {market: closing_handicap}}
            description: The average closing price at that handicap.
          - name: closing_handicap_odds_away
            data_type: double
            config: *closing_handicap
            description: Likewise.
          - &is_kickoff_local
            name: is_kickoff_local
            data_type: boolean
            description: "True if `kickoff_at` stands as written, in a zone that is not known."
          - &round {name: round, data_type: text, description: The round or match day.}

      - name: forecasts
        description: One row per forecast that a load added.
        columns:
          - *row_id
          - *load_id
          - *line
          - {name: forecaster, data_type: text, constraints: *required, description: Who made it.}
          - {name: competition, data_type: text, description: The competition's label.}
          - {name: kickoff_date, data_type: date, description: The match's day as written.}
          - name: kickoff_at
            data_type: timestamp
            description: The kickoff it claims (UTC). It sets no deadline.
          - {name: home_team, data_type: text, constraints: *required, description: The home club.}
          - {name: away_team, data_type: text, constraints: *required, description: The away club.}
          - {name: made_at, data_type: timestamp, description: "When it says it was made, in UTC unless local."}
          - {name: prob_home, data_type: double, description: From 0 to 1 and not yet normalised.}
          - {name: prob_draw, data_type: double, description: Likewise.}
          - {name: prob_away, data_type: double, description: Likewise.}
          - {name: pick_home_goals, data_type: integer, description: Home goals of the score picked.}
          - {name: pick_away_goals, data_type: integer, description: Likewise.}
          - {name: pick_outcome, data_type: text, description: "`home`, `draw` or `away`."}
          - {name: confidence, data_type: double, description: From 0 to 100.}
          - {name: model_version, data_type: text, description: The forecaster's own version label.}
          - {name: is_two_way, data_type: boolean, description: True if it allowed for no draw.}
          - *is_kickoff_local
          - {name: is_made_local, data_type: boolean, description: The same for `made_at`.}
          - *round
          - {name: goal_line, data_type: double, description: "Reserved. A total of goals, such as 2.5."}
          - {name: prob_over, data_type: double, description: Reserved. The chance of more goals than that.}
          - {name: prob_both_score, data_type: double, description: Reserved. The chance that both score.}
          - {name: pick_odds, data_type: double, description: Reserved. The decimal odds that a tipster took.}
          - {name: stake, data_type: double, description: Reserved. What the tipster staked.}
          - {name: is_dateless, data_type: boolean, description: True if its file had no date of any kind.}
          - {name: season, data_type: text, description: The season that such a forecast is for.}

      - name: aliases
        description: One row per pair of names that was made or undone.
        columns:
          - *row_id
          - *load_id
          - {name: kind, data_type: text, constraints: *required, description: "`team` or `competition`."}
          - {name: action, data_type: text, constraints: *required, description: "`add` or `undo`."}
          - {name: origin, data_type: text, constraints: *required, description: "`inferred` or `typed`."}
          - {name: name, data_type: text, constraints: *required, description: One name.}
          - {name: source, data_type: text, description: The source that uses it. Null for any.}
          - {name: competition, data_type: text, description: The label that it is used under. Null for any.}
          - {name: paired_with, data_type: text, constraints: *required, description: The other name.}
          - {name: paired_source, data_type: text, description: The source that uses that. Null for any.}
          - name: paired_competition
            data_type: text
            description: The label that it is used under. Null for any.
          - {name: evidence, data_type: text, description: Why they are one.}

      - name: rejected
        description: One row per bad row or single tip that was left out.
        columns:
          - *row_id
          - *load_id
          - *line
          - {name: sheet, data_type: text, description: Its sheet in a workbook.}
          - {name: reason, data_type: text, constraints: *required, description: What is wrong with it.}
          - {name: content, data_type: text, description: Its cells.}

      - name: repeats
        description: >-
          One row per run of stored rows that a later load said again. The load counts as having given them.
        config: &format_2 {meta: {since_format: 2}}
        columns:
          - *row_id
          - *load_id
          - {name: table_name, data_type: text, constraints: *required, description: "`results` or `forecasts`."}
          - {name: first_row_id, data_type: bigint, constraints: *required, description: The run's first row.}
          - {name: last_row_id, data_type: bigint, constraints: *required, description: Its last.}
          - name: place
            data_type: bigint
            constraints: *required
            description: The `row_id` that the first would have had in this load, which keeps the file's order.

      - name: forecasters
        description: One row per decision about a forecaster's name.
        config: *format_2
        columns:
          - *row_id
          - *load_id
          - {name: action, data_type: text, constraints: *required, description: "`merge`, `split` or `hide`."}
          - {name: name, data_type: text, constraints: *required, description: The name.}
          - {name: merged_into, data_type: text, description: The name that it now goes by.}

      - name: target_notes
        description: >-
          What the warehouse said of a target that has live forecasts, or nearly live ones, each time that
          changed. Sides are as its forecasts name them.
        config: *format_2
        columns:
          - *row_id
          - *load_id
          - &target_row_id
            name: target_row_id
            data_type: bigint
            constraints: *required
            description: The first row of `forecasts` that names the target.
          - {name: cause_load_id, data_type: integer, description: The load that changed it. Null for a seed.}
          - {name: last_live_row_id, data_type: bigint, description: Its forecasts up to this row are live.}
          - {name: last_live_at, data_type: timestamp, description: When that row was recorded (UTC).}
          - {name: status, data_type: text, constraints: *required, description: What its match gave them.}
          - {name: is_final, data_type: boolean, description: True unless a result was still awaited.}
          - {name: match_id, data_type: bigint, description: Its match.}
          - {name: competition, data_type: text, description: The match's competition.}
          - {name: season, data_type: text, description: Its season.}
          - {name: match_date, data_type: date, description: Its day.}
          - {name: home_goals, data_type: integer, description: Null for a draw with no exact score.}
          - {name: away_goals, data_type: integer, description: Likewise.}
          - {name: market_home, data_type: double, description: "The probabilities of `market`, once settled."}
          - {name: market_draw, data_type: double, description: Likewise.}
          - {name: market_away, data_type: double, description: Likewise.}
          - {name: market_closing_home, data_type: double, description: Those of `market_closing`.}
          - {name: market_closing_draw, data_type: double, description: Likewise.}
          - {name: market_closing_away, data_type: double, description: Likewise.}

      - name: forecast_notes
        description: One row each time that a live forecast stopped counting, or counted again.
        config: *format_2
        columns:
          - *row_id
          - *load_id
          - *target_row_id
          - {name: forecast_row_id, data_type: bigint, constraints: *required, description: The forecast.}
          - name: exclusion
            data_type: text
            description: "`retracted`, `hindsight`, `late`, `superseded` or `two-way`. Null if it counts."

      - name: tokens
        description: Reserved. One row per timestamp that an outside authority gave a head.
        config: *format_2
        columns:
          - *row_id
          - *load_id
          - {name: stamped_load_id, data_type: integer, constraints: *required, description: The head's load.}
          - {name: authority, data_type: text, constraints: *required, description: Who signed it.}
          - {name: token, data_type: text, constraints: *required, description: The RFC 3161 token in Base64.}

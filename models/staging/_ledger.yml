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
            description: "`file`, `predict`, `alias` or `retraction`."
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
          - {name: rows_known, data_type: bigint, description: Rows left out because the ledger held them.}
          - {name: rows_corrected, data_type: bigint, description: Stored rows that changed a score.}
          - {name: rows_rejected, data_type: bigint, description: Bad rows that were skipped.}
          - {name: notes, data_type: text, description: What else was left out.}
          - {name: retracts_load_id, data_type: integer, description: The load that a retraction withdraws.}
          - {name: reason, data_type: text, description: Why it was withdrawn.}
          - {name: previous_hash, data_type: text, constraints: *required, description: The hash before it.}
          - {name: hash, data_type: text, constraints: *required, description: The head after it.}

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
          - {name: kickoff_at, data_type: timestamp, description: Kickoff (UTC) if its time and zone are known.}
          - {name: home_team, data_type: text, constraints: *required, description: The home club.}
          - {name: away_team, data_type: text, constraints: *required, description: The away club.}
          - {name: home_goals, data_type: integer, description: Home goals.}
          - {name: away_goals, data_type: integer, description: Away goals.}
          - {name: status, data_type: text, description: One of the statuses of `matches`.}
          - {name: is_neutral, data_type: boolean, description: True at a neutral venue.}
          - name: score_period
            data_type: text
            description: "`regular` if extra time is left out, and `uncertain` if it may be included."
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
          - {name: made_at, data_type: timestamp, description: When it says it was made (UTC).}
          - {name: prob_home, data_type: double, description: From 0 to 1 and not yet normalised.}
          - {name: prob_draw, data_type: double, description: Likewise.}
          - {name: prob_away, data_type: double, description: Likewise.}
          - {name: pick_home_goals, data_type: integer, description: Home goals of the score picked.}
          - {name: pick_away_goals, data_type: integer, description: Likewise.}
          - {name: pick_outcome, data_type: text, description: "`home`, `draw` or `away`."}
          - {name: confidence, data_type: double, description: From 0 to 100.}
          - {name: model_version, data_type: text, description: The forecaster's own version label.}
          - {name: is_two_way, data_type: boolean, description: True if it allowed for no draw.}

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
        description: One row per bad row that `--skip-bad-rows` left out.
        columns:
          - *row_id
          - *load_id
          - *line
          - {name: sheet, data_type: text, description: Its sheet in a workbook.}
          - {name: reason, data_type: text, constraints: *required, description: What is wrong with it.}
          - {name: content, data_type: text, description: Its cells.}

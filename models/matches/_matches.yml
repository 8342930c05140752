models:
  - name: result_rows
    description: >-
      One row per standing result or fixture, with its clubs, competition and season resolved. `priority` orders
      two clubs' rows: by tier, results before fixtures, then by source, then the last given first.
  - name: mended_rows
    description: >-
      One row per result row that its file no longer lists, having come back with the match on another date.
  - name: result_meetings
    description: >-
      One row per result row that is not mended, with its meeting: two clubs' rows in one competition, either way
      round, with no gap over `same_day_window_days`.
  - name: meeting_pairs
    description: One row per two meetings of the same clubs that are near in time, with whether they may be one.
  - name: result_slots
    description: One row per such result row, with its slot, which is the meetings that are one match.
  - name: match_rows
    description: >-
      One row per standing result or fixture, with its match. Clubs and goals are the match's way round.
  - name: retracted_rows
    description: One row per retracted result or fixture and standing match that it may have meant, if any.
  - name: source_outcomes
    description: >-
      One row per match, tier and source, with what that source now says became of it: the last row it gave that
      says anything.
  - name: match_outcomes
    description: One row per match that any source says anything of, with the word that counts.
  - name: kickoff_claims
    description: One row each time that a load gave a match a kickoff that still counts towards its deadline.
  - name: match_deadlines
    description: One row per match, with the times that make a forecast live or late.
  - name: match_facts
    description: >-
      One row per match with its statistics and prices, field by field from its best row that has them: a
      blank never replaces a value. A view, so that a query pays only for the columns it reads.
  - name: market_probabilities
    description: One row per match and market, with the probabilities that its odds imply.
  - name: key_holders
    description: >-
      One row per load and result row or team label, with the key of its match or club. `retract` reads it, to
      hand the keys on to what stays.

unit_tests:
  - name: of_two_different_matches_the_nearer_joins_a_third_row
    model: result_slots
    given:
      - input: ref('fulltime', 'result_meetings')
        rows: [{row_id: 1, meeting_id: 1}, {row_id: 2, meeting_id: 2}, {row_id: 3, meeting_id: 3}]
      - input: ref('fulltime', 'meeting_pairs')
        format: csv
        rows: |
          meeting_id,senior_id,seniority,days_apart,may_join,are_two_matches
          2,1,2,2,true,false
          3,1,3,1,true,false
          3,2,3,3,false,true
    expect:
      rows: [{row_id: 1, slot_id: 1}, {row_id: 2, slot_id: 2}, {row_id: 3, slot_id: 1}]

  - name: without_a_time_and_a_zone_only_what_holds_everywhere_counts
    model: match_deadlines
    given:
      - input: ref('fulltime', 'kickoff_claims')
        format: csv
        rows: |
          match_id,kickoff_date,kickoff_at,local_kickoff
          1,2024-03-09,2024-03-09 20:00:00,
          1,2024-03-09,,2024-03-09 21:00:00
          2,2024-03-09,,2024-03-09 15:00:00
          3,2024-03-09,,
      - {input: "ref('fulltime', 'match_rows')", rows: []}
      - {input: "ref('fulltime', 'retracted_rows')", rows: []}
      - {input: "ref('fulltime', 'team_identities')", rows: []}
    expect:
      format: csv
      rows: |
        match_id,deadline_at,live_before_at
        1,2024-03-09 20:00:00,2024-03-09 20:00:00
        2,2024-03-10 03:00:00,2024-03-09 01:00:00
        3,2024-03-10 00:00:00,2024-03-08 10:00:00

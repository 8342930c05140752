models:
  - name: matches
    description: >-
      What was played, and what is coming? One row per match, however many files list it.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: matches_key
          arguments: {columns: [match_id]}
    columns:
      - name: match_id
        data_type: bigint
        description: '{{ doc("match_id") }}'
      - name: competition
        data_type: string
        description: '{{ doc("competition") }}'
      - name: season
        data_type: string
        description: '{{ doc("season") }}'
      - name: match_date
        data_type: date
        description: '{{ doc("match_date") }}'
      - name: kickoff_at
        data_type: timestamp
        description: '{{ doc("kickoff_at") }}'
      - name: home_team
        data_type: string
        description: '{{ doc("home_team") }}'
      - name: away_team
        data_type: string
        description: '{{ doc("away_team") }}'
      - name: status
        data_type: string
        description: >-
          `scheduled`, `finished`, `postponed`, `abandoned`, `awarded` or `cancelled`.
      - name: home_goals
        data_type: integer
        description: '{{ doc("home_goals") }}'
      - name: away_goals
        data_type: integer
        description: '{{ doc("away_goals") }}'
      - name: outcome
        data_type: string
        description: '{{ doc("outcome") }}'
      - name: home_team_id
        data_type: bigint
        description: >-
          The home club. The id lasts through later loads and retractions. Clubs of one name in different
          countries have different ids.
      - name: away_team_id
        data_type: bigint
        description: The away club's id.
      - name: is_neutral
        data_type: boolean
        description: True if a source says the venue was neutral.
      - name: is_score_uncertain
        data_type: boolean
        description: '{{ doc("is_score_uncertain") }}'
      - name: is_sample
        data_type: boolean
        description: True for the synthetic sample's matches.
      - name: deadline_at
        data_type: timestamp
        description: '{{ doc("deadline_at") }}'
      - name: live_before_at
        data_type: timestamp
        description: >-
          The ledger must record a forecast before this time (UTC) for it to be live. Without a time and a
          zone, the earliest that the match could begin. Never after a result was first recorded.
      - name: sources
        data_type: string
        description: '{{ doc("sources") }}'
      - name: anchor_key
        data_type: bigint
        description: The row that first stored the match, by which the backtest finds it. Negative for a seed.
      - name: is_after_extra_time
        data_type: boolean
        description: >-
          True if the only score known is from after extra time. The match is then a draw with no goals, or
          has no outcome if it was a second leg.
      - name: is_own_result
        data_type: boolean
        description: '{{ doc("is_own_result") }}'
      - name: round
        data_type: string
        description: The round or match day, as a source writes it. Null if none does.

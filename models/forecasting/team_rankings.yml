models:
  - name: team_rankings
    description: >-
      Who is strongest today? One row per team that still plays in the loaded competitions, from the latest
      `retrain` or `predict`.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: team_rankings_key
          arguments: {columns: [team_id]}
    columns:
      - name: team_id
        data_type: bigint
        description: The team.
      - name: team
        data_type: text
        description: Its name.
      - name: scale
        data_type: text
        description: >-
          `club` or `national`. Ratings compare only within one.
      - name: linked_group
        data_type: integer
        description: >-
          Teams with one number are linked by a chain of matches, and 1 is the largest group of its scale.
          Between groups, top divisions are only assumed to be level.
      - name: rank
        data_type: integer
        description: From 1, within its scale and linked group.
      - name: rating
        data_type: double
        description: Goals a match better, on neutral ground, than the mean team of group 1.
      - name: uncertainty
        data_type: double
        description: The standard deviation of the rating, in goals.
      - name: competition
        data_type: text
        description: A club's latest league, else its latest cup. Null for a national team.
      - name: last_match_date
        data_type: date
        description: Its latest result's day.
      - name: made_at
        data_type: timestamp
        description: When it was rated (UTC).

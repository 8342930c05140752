models:
  - name: team_ratings
    description: >-
      How strong was each club over time? One row per club and finished match, with the ratings that the
      latest `retrain` held before that match. In a league they compare its clubs; `team_rankings` has one
      scale for all.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: team_ratings_key
          arguments: {columns: [team_id, match_id]}
    columns:
      - name: team_id
        data_type: bigint
        description: The club.
      - name: team
        data_type: text
        description: The club's name.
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
      - name: strength
        data_type: float
        description: >-
          Goals a match better than the competition's mean club, from earlier odds, goals and shots. In a cup or
          between national teams, it is on the scale that they share.
      - name: elo
        data_type: float
        description: Elo points from goal margins. A competition's first clubs start at 1500.
      - name: shots_rating
        data_type: float
        description: Elo from shots, in goals a match. Null if neither club has any shots on record.
      - name: attack
        data_type: float
        description: Dixon-Coles goals scored, as a multiple of the competition's mean. Higher is better.
      - name: defence
        data_type: float
        description: Dixon-Coles goals conceded, as a multiple of the competition's mean. Lower is better.

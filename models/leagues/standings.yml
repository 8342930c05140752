models:
  - name: standings
    description: >-
      Who is top? One row per competition, season and club, with three points for a win. Points deductions and
      head-to-head rules are not applied. Awarded matches count, and play-offs after a whole double round
      robin do not.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: standings_key
          arguments: {columns: [competition, season, team_id]}
    columns:
      - name: competition
        data_type: text
        description: The competition.
      - name: season
        data_type: text
        description: The season.
      - name: team_id
        data_type: bigint
        description: The club.
      - name: team
        data_type: text
        description: The club's name.
      - name: played
        data_type: integer
        description: Matches finished or awarded.
      - name: won
        data_type: integer
        description: Wins.
      - name: drawn
        data_type: integer
        description: Draws, those that went to extra time included.
      - name: lost
        data_type: integer
        description: Defeats.
      - name: goals_for
        data_type: integer
        description: Goals scored.
      - name: goals_against
        data_type: integer
        description: Goals conceded.
      - name: goal_difference
        data_type: integer
        description: Goals scored less goals conceded.
      - name: points
        data_type: integer
        description: Three for a win and one for a draw.
      - name: position
        data_type: integer
        description: From 1, by points, goal difference, goals scored and then name.

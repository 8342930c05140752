models:
  - name: season_pairs
    description: One row per competition, season, home club and away club, with how many of their matches are listed.

  - name: season_shapes
    description: One row per competition and season, with the counts that its format is told by.

  - name: season_formats
    description: >-
      One row per current season: how often its clubs meet, or the reason why that cannot be told. A whole list of
      fixtures says so, else the season before, else it is a double round robin.

  - name: remaining_matches
    description: One row per home and away club that have still to meet, in the seasons that can be forecast.

models:
  - name: seasons
    description: Which seasons can be forecast, and why not? One row per competition and season.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: seasons_key
          arguments: {columns: [competition, season]}
    columns:
      - name: competition
        data_type: text
        description: The competition.
      - name: season
        data_type: text
        description: The season.
      - name: clubs
        data_type: integer
        description: Clubs that have a match in it.
      - name: played
        data_type: integer
        description: Matches finished or awarded.
      - name: remaining
        data_type: integer
        description: Matches still to be played. Null unless it is current and its format can be told.
      - name: first_date
        data_type: date
        description: Its first match's day.
      - name: last_result_date
        data_type: date
        description: Its latest result's day. Null before the first.
      - name: is_current
        data_type: boolean
        description: True unless a later season has taken its place.
      - name: is_forecast
        data_type: boolean
        description: True if it has matches remaining, so that `retrain` and `predict` forecast it.
      - name: reason
        data_type: text
        description: Why a current season gets no forecast although it may not be over. Otherwise null.

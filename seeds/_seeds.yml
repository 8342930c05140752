# dbt would guess these columns' types from their values, turning 0910 into 910 and dropping a UTC offset.
seeds:
  - name: results
    description: >-
      Results and fixtures for dbt alone, under the plain headers. As shipped, a synthetic sample of two leagues,
      which leaves the marts as soon as there are any other rows.
    config:
      column_types: {kickoff: text, competition: text, season: text, home_team: text, away_team: text}

  - name: forecasts
    description: Forecasts for dbt alone, under the plain headers. As shipped, four synthetic forecasters'.
    config:
      column_types:
        {kickoff: text, made_at: text, competition: text, home_team: text, away_team: text, forecaster: text,
         model_version: text, prob_home: text, prob_draw: text, prob_away: text, confidence: text}

  - name: known_competitions
    description: >-
      One row per competition that Fulltime has a code for, with the other labels that publishers give it. After
      `calendar_last_date`, a league that played by calendar year plays from autumn to spring. An uneven format
      has a split, play-offs or conferences; it counts where no earlier season is loaded.
    config:
      column_types:
        {tier: integer, is_calendar_year: boolean, calendar_last_date: date, has_uneven_format: boolean}

  - name: known_renames
    description: One row per club that football-data.co.uk renamed between seasons.

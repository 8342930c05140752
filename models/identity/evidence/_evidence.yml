models:
  - name: load_seniority
    description: >-
      One row per load's results, and one per load's forecasts, numbered from the steadiest source's earliest
      load. Names are paired with those of a senior load, which has a lower number.
  - name: listings
    description: >-
      What names are paired from: one row per match as each load lists it. A listing is open while no senior
      load is known to list the same match.
  - name: forecast_listings
    description: One row per target, shaped like `listings`. It is open until it finds a match.
  - name: schedules
    description: One row per schedule, which is a load's listings under one competition label.
  - name: schedule_overlaps
    description: >-
      One row per two schedules of which the junior may repeat the senior's matches under other names.
  - name: competition_overlaps
    description: >-
      One row per competition that is another one by a different name. If 9 of the 10 matches of Top Flight
      that fall within E0's dates are also E0's, they are one.

models:
  - name: competition_labels
    description: >-
      One row per way that a source's results name a competition, with the competition it stands for.
  - name: competition_keys
    description: One row per competition, with every name key by which an alias may name it.
  - name: forecast_labels
    description: One row per competition label in forecasts, with what results say about it, if anything.
  - name: forecaster_labels
    description: One row per forecaster's name as stored forecasts spell it.
  - name: forecaster_namesakes
    description: >-
      One row per spelling that is a person of its own, because one file gives it and another spelling of that
      name for the same match.
  - name: forecaster_spellings
    description: >-
      One row per name that a stored forecast or a merge gives, with the forecaster that it stands for.
  - name: team_labels
    description: >-
      One row per club name as a source gave it in a competition. Its `node` is that source's use of the name
      within an area, which is a country's men's, women's, youth or reserve football, or national teams'.
  - name: team_namesakes
    description: >-
      For each node, the one senior node of the same name that is the same club, if there is one. In one
      country a name is one club. Where the country is unknown, the competitions must share other clubs too,
      and the two must not keep playing different matches at once.
  - name: team_clusters
    description: >-
      One row per node, with the senior node of all that aliases, known renames and namesakes join it to.
  - name: team_identities
    description: One row per team label, with the lasting id and the name of the club that it stands for.
  - name: team_spellings
    description: >-
      One row per name key and club that it may stand for in a forecast. The opponent and the date choose
      among them.

unit_tests:
  - name: a_name_is_one_club_in_a_country_and_two_in_two
    model: team_namesakes
    given:
      - input: ref('fulltime', 'team_labels')
        format: csv
        rows: |
          node,source,name_key,area,squad,country,label,row_count
          1,football-data,ashby,england|men,men,England,E0,10
          2,user,ashby,england|men,men,England,Cup,10
          3,user,ashby,wales|men,men,Wales,Cup,10
          4,user,ashby,england|women,women,England,Women's Cup,10
      - input: ref('fulltime', 'stg_results')
        rows: []
    expect:
      rows: [{one: 2, other: 1}]

  - name: a_club_keeps_the_id_of_its_first_label_even_if_that_was_retracted
    model: team_identities
    given:
      - input: ref('fulltime', 'team_labels')
        rows:
          - {node: 1, label_id: 11, first_seen: "[2, 1]"}
          - {node: 2, label_id: 12, first_seen: "[1, 5]"}
          - {node: 3, label_id: 13, first_seen: "[2, 1]"}
      - input: ref('fulltime', 'team_clusters')
        rows: [{node: 1, senior_node: 1}, {node: 2, senior_node: 1}, {node: 3, senior_node: 3}]
      - input: ref('fulltime', 'stg_kept_keys')
        rows: [{kind: team, holder_id: 13, kept_key: 99}]
    expect:
      rows: [{label_id: 11, team_id: 12}, {label_id: 12, team_id: 12}, {label_id: 13, team_id: 99}]

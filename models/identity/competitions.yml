models:
  - name: competitions
    description: >-
      Which competitions are there, and what else are they called? One row per competition.
    config:
      contract: {enforced: true}
    data_tests:
      - unique_key:
          name: competitions_key
          arguments: {columns: [competition]}
    columns:
      - name: competition
        data_type: string
        description: '{{ doc("competition") }}'
      - name: competition_name
        data_type: string
        description: A name for people to read.
      - name: country
        data_type: string
        description: Null if unknown or international.
      - name: tier
        data_type: integer
        description: The division, 1 at the top. Null if unknown, and for cups.
      - name: squad
        data_type: string
        description: >-
          `men`, `women` or `youth`, going by the name.
      - name: labels
        data_type: "varchar[]"
        description: Every name that the files give it. Null if they give none.
      - name: is_national
        data_type: boolean
        description: True if national teams play in it.
      - name: is_cup
        data_type: boolean
        description: True if its name, or that, shows it to be a cup, a tournament or friendlies, and no league.

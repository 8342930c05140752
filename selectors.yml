selectors:
  # Unit tests check the SQL against fixed rows, so a build of your data learns nothing from them.
  # `dbt test` runs them, and so does any build with a selection of its own.
  - name: without_unit_tests
    default: "{{ (flags.WHICH == 'build') | as_bool }}"
    definition:
      union:
        - "fqn:*"
        - exclude: ["resource_type:unit_test"]

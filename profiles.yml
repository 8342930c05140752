fulltime:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FULLTIME_DB', 'fulltime.duckdb') }}"
      threads: 2
      # The same as CONFIG in python/fulltime/warehouse.py, so that both share one open database.
      config_options:
        storage_compatibility_version: v1.0.0
        autoinstall_known_extensions: false
      settings:
        TimeZone: UTC
        memory_limit: "{{ env_var('FULLTIME_MEMORY', '4GB') }}"
      retries:
        connect_attempts: 4

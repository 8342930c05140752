fulltime:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('FULLTIME_DB', 'fulltime.duckdb') }}"
      threads: 2
      # The `fulltime` command reads these too. The storage version lets DuckDB 1.x clients open the file.
      config_options:
        storage_compatibility_version: v1.0.0
        autoinstall_known_extensions: false
        TimeZone: UTC
        memory_limit: "{{ env_var('FULLTIME_MEMORY', '4GB') }}"
      retries:
        connect_attempts: 4
    spark:
      type: spark
      method: session
      host: NA
      schema: main
      server_side_parameters:
        spark.master: "{{ env_var('FULLTIME_SPARK_MASTER', 'local[*]') }}"
        # Timestamps are UTC without a zone, and must stay so on any host.
        spark.sql.session.timeZone: UTC
        spark.sql.parquet.inferTimestampNTZ.enabled: "false"
        spark.sql.sources.default: parquet
        spark.ui.enabled: "false"

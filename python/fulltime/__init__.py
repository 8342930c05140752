"""Fulltime: a SQL-first warehouse for football forecasts."""

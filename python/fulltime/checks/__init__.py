"""Checking rows with Great Expectations, before they reach the ledger."""

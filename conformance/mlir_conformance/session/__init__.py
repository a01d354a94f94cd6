"""Suites on toolchains: probing, scheduling and caching around resolve, run and judge."""

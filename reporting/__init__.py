"""Runs in; statistics, tables, verdicts and figures out. Nothing here trains, or reads a result file."""

"""Matches in the database: the log, the rows that queries use, presence and results."""

"""Matches: their log, commands, clocks, pages and live connection."""

"""Leaderboards, and each player's own page. storage/scoring/ keeps their figures."""

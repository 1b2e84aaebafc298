"""The race that docs/races.md shows."""

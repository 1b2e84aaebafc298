"""The race that docs/game-authors/races.md shows."""

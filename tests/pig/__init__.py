"""The game that docs/new-game.md shows."""

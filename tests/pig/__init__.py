"""The game that docs/game-authors/new-game.md shows."""

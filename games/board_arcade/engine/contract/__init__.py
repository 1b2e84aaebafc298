"""What any game provides: rules, a presenter and the game itself. See docs/new-game.md."""

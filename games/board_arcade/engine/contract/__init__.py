"""What any game provides: rules, a presenter and the game itself.

See docs/game-authors/new-game.md.
"""

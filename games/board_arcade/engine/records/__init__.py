"""Match records: the public format of a played match. See docs/game-authors/records.md."""

"""The bots, and the reasons that a hint can give."""

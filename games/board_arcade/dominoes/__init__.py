"""Dominoes: the draw game, with a double-six set."""

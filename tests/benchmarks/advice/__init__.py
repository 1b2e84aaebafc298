"""Checks the advice of the built-in articles and guides against the hard bots."""

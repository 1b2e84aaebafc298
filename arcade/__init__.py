"""A ready-made host site."""

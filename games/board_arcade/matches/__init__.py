"""A match's state, and how commands change it. Nothing here reads a database or a clock."""

"""A game inside someone else's page."""

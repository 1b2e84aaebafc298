"""A game as an app of its own, which installs and plays with no network."""

"""The review of a finished match: working it out once, and showing it."""

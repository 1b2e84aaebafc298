"""Who is playing: a host's user or a guest."""

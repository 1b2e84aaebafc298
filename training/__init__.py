"""Makes the weights of the bots' networks, by self-play. It needs numpy."""

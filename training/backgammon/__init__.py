"""Makes the weights of the Backgammon bots, by self-play. It needs numpy."""

"""The three levels of bot, and the reasons that hints give."""

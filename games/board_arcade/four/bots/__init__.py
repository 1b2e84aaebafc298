"""The three levels of bot."""

"""The three levels of bot, and the network that they judge by."""

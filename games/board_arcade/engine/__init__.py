"""What a game must provide, the dice, and match records."""

"""Five Dice's bots, and the exact values that the hard one and the review share."""

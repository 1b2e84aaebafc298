"""Five Dice: three throws a turn, and a score sheet of twelve boxes."""

"""The bots' names. templates/board_arcade/table/face.html draws their faces."""

from typing import NamedTuple

from board_arcade.matches.state import BOT, NORMAL, Match

INITIALS = "ABCDEF"
# Each level has a cast of its own, so that a harder bot is a new rival.
CASTS = {
    "easy": ("Acorn", "Beep", "Chip", "Dot", "Echo", "Fizz"),
    NORMAL: ("Axle", "Bolt", "Cog", "Dash", "Ember", "Fuse"),
    "hard": ("Anvil", "Blitz", "Cobalt", "Diesel", "Edge", "Flint"),
}


class Bot(NamedTuple):
    name: str
    cast: str
    number: int


def bot_in(match: Match, seat: int) -> Bot | None:
    """The bot whose own seat this is. One that plays on for a person keeps that person's name."""
    if match.seats[seat] != BOT or seat in match.departures or match.setup.seats > len(INITIALS):
        return None
    level = match.level_of(seat)
    cast = level if level in CASTS else NORMAL
    # Where the pieces have letters, the bot's name begins with its letter.
    letter = match.setup.sides[seat].letter
    number = INITIALS.index(letter) if letter and letter in INITIALS else seat
    return Bot(CASTS[cast][number], cast, number)

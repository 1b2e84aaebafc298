"""The bots' names. templates/board_arcade/table/face.html draws their faces."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy

from board_arcade.matches.state import BOT, NORMAL, Match

INITIALS = "ABCDEF"
# Each level has a cast of its own, so that a harder bot is a new rival.
CASTS = {
    "easy": (
        pgettext_lazy("a bot, named for its letter", "Acorn"),
        pgettext_lazy("a bot, named for its letter", "Beep"),
        pgettext_lazy("a bot, named for its letter", "Chip"),
        pgettext_lazy("a bot, named for its letter", "Dot"),
        pgettext_lazy("a bot, named for its letter", "Echo"),
        pgettext_lazy("a bot, named for its letter", "Fizz"),
    ),
    NORMAL: (
        pgettext_lazy("a bot, named for its letter", "Axle"),
        pgettext_lazy("a bot, named for its letter", "Bolt"),
        pgettext_lazy("a bot, named for its letter", "Cog"),
        pgettext_lazy("a bot, named for its letter", "Dash"),
        pgettext_lazy("a bot, named for its letter", "Ember"),
        pgettext_lazy("a bot, named for its letter", "Fuse"),
    ),
    "hard": (
        pgettext_lazy("a bot, named for its letter", "Anvil"),
        pgettext_lazy("a bot, named for its letter", "Blitz"),
        pgettext_lazy("a bot, named for its letter", "Cobalt"),
        pgettext_lazy("a bot, named for its letter", "Diesel"),
        pgettext_lazy("a bot, named for its letter", "Edge"),
        pgettext_lazy("a bot, named for its letter", "Flint"),
    ),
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
    return Bot(str(CASTS[cast][number]), cast, number)

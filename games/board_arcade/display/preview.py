"""How a table would look, for a page that has not opened one yet."""

from board_arcade.engine.game import Setup
from board_arcade.matches.decide import open_table
from board_arcade.matches.state import Header, Match, TableSettings

PREVIEW_PLAYER = "preview"


def opening_match(header: Header, setup: Setup) -> Match:
    return open_table(header, setup, TableSettings(), PREVIEW_PLAYER, "", 0).match

from arcade.settings import *  # noqa: F403
from arcade.settings import BOARD_ARCADE

BOARD_ARCADE["GAMES"] = [
    "board_arcade.snakes.game.Snakes",
    "board_arcade.four.game.FourInARow",
    "board_arcade.backgammon.game.Backgammon",
    f"{__package__}.game.SearchingLudo",
]

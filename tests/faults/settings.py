"""The site with its real times, and with bots that fail on demand."""

from arcade.settings import *  # noqa: F403
from arcade.settings import BOARD_ARCADE

ROOT_URLCONF = "tests.support.cluster_site.urls"
BOARD_ARCADE["GAMES"] = [
    "board_arcade.snakes.game.Snakes",
    "tests.support.cluster_site.games.FailingLudo",
    "board_arcade.backgammon.game.Backgammon",
    "board_arcade.four.game.FourInARow",
]

from board_arcade import timing
from tests.support.site.settings import *  # noqa: F403
from tests.support.site.settings import BOARD_ARCADE, INSTALLED_APPS

from .times import USUAL

INSTALLED_APPS = [*INSTALLED_APPS, f"{__package__}.signal_log.SignalLog"]
BOARD_ARCADE["GAMES"] = ["board_arcade.snakes.game.Snakes", f"{__package__}.games.FailingLudo"]
ROOT_URLCONF = f"{__package__}.urls"

vars(timing).update(USUAL)

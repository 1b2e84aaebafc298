from board_arcade import timing
from tests.support.site.settings import *  # noqa: F403
from tests.support.site.settings import INSTALLED_APPS

from .times import USUAL

INSTALLED_APPS = [*INSTALLED_APPS, f"{__package__}.signal_log.SignalLog"]
ROOT_URLCONF = f"{__package__}.urls"

vars(timing).update(USUAL)

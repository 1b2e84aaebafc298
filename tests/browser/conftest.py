from tests.support.browser_fixtures import *  # noqa: F403
from tests.support.live_fixtures import *  # noqa: F403
from tests.support.lobbies import room  # noqa: F401

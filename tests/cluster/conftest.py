from tests.support.live_fixtures import *  # noqa: F403

from tests.support.cluster_fixtures import *  # noqa: F403
from tests.support.live_fixtures import shared_database  # noqa: F401
from tests.support.socket_fixtures import *  # noqa: F403

import pytest

from arcade.environment import POOL

from .clusters import running_cluster, using
from .servers import wait_until
from .sockets import request


@pytest.fixture(scope="session")
def started_cluster():
    with running_cluster(DJANGO_SETTINGS_MODULE="tests.support.signal_log") as cluster:
        yield cluster


@pytest.fixture
def cluster(started_cluster):
    """Two workers whose bots move at once. The test's own queries go to their database."""
    for worker in started_cluster.workers:
        # An earlier test may have left a broken connection in every place of the pool.
        for _ in range(POOL["max_size"]):
            wait_until(lambda worker=worker: request(worker, "/health/").status == 200)
    with using(started_cluster.postgres):
        yield started_cluster

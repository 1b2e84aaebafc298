"""Servers that start once. Tests that share one name it as their `xdist_group`."""

import pytest

from .cluster_site.times import USUAL
from .clusters import running_cluster, set_pool, using
from .servers import SERVERS, arcade_server, surprises_in
from .timing import set_times

SETTINGS = "tests.support.cluster_site.settings"
# For a test in which the two workers have different parts.
both_ways_round = pytest.mark.parametrize("cluster", SERVERS, indirect=True)


@pytest.fixture(scope="session", params=SERVERS)
def started_worker(request, shared_database):
    with arcade_server(server=request.param, DJANGO_SETTINGS_MODULE=SETTINGS) as server:
        yield server


@pytest.fixture
def worker(started_worker):
    """A worker of each server in turn, on SQLite. Its bots move at once. Tests may restart it."""
    set_times(started_worker, **USUAL, BOT_DELAY=0)
    earlier = len(started_worker.output())
    yield started_worker
    assert not surprises_in(started_worker.output()[earlier:])


@pytest.fixture(scope="session")
def started_cluster():
    with running_cluster(server=SERVERS, DJANGO_SETTINGS_MODULE=SETTINGS) as cluster:
        yield cluster


@pytest.fixture
def cluster(request, started_cluster):
    """A worker of each server, whose bots move at once. The test's queries go to their database."""
    for worker in started_cluster.workers:
        set_times(worker, **USUAL)
        # An earlier test may have left a broken connection in every place of the pool.
        set_pool(worker, timeout=60, replace_broken=True)
    with using(started_cluster.postgres):
        step = 1 if getattr(request, "param", SERVERS[0]) == SERVERS[0] else -1
        yield started_cluster._replace(workers=started_cluster.workers[::step])

"""Servers that start once. Tests that share one name it as their `xdist_group`."""

import pytest

from .cluster_site.times import USUAL
from .clusters import running_cluster, set_pool, using
from .servers import arcade_server, surprises_in
from .timing import set_times

SETTINGS = "tests.support.cluster_site.settings"


@pytest.fixture(scope="session")
def started_daphne(shared_database):
    with arcade_server(DJANGO_SETTINGS_MODULE=SETTINGS) as server:
        yield server


@pytest.fixture
def daphne(started_daphne):
    """One worker on SQLite, whose bots move at once. A test may stop and start it."""
    set_times(started_daphne, **USUAL, BOT_DELAY=0)
    earlier = len(started_daphne.output())
    yield started_daphne
    assert not surprises_in(started_daphne.output()[earlier:])


@pytest.fixture(scope="session")
def started_cluster():
    with running_cluster(DJANGO_SETTINGS_MODULE=SETTINGS) as cluster:
        yield cluster


@pytest.fixture
def cluster(started_cluster):
    """Two workers whose bots move at once. The test's own queries go to their database."""
    for worker in started_cluster.workers:
        set_times(worker, **USUAL)
        # An earlier test may have left a broken connection in every place of the pool.
        set_pool(worker, timeout=60, replace_broken=True)
    with using(started_cluster.postgres):
        yield started_cluster

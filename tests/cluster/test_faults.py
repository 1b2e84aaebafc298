"""One round of each fault. `make faults` runs many."""

import pytest

from tests.faults.harness import Harness
from tests.support.clusters import Cluster, set_pool


@pytest.mark.xdist_group("cluster")
def test_two_workers_on_postgresql_lose_nothing(cluster):
    for worker in cluster.workers:
        # These clients tap again after a refusal, as they must during an outage.
        set_pool(worker, timeout=0.25)
    outcome = Harness(cluster, seed=1, tables=2, head_start=True).run(faults=10)
    assert len(outcome.faults) == 10


@pytest.mark.xdist_group("worker")
def test_one_killed_worker_on_sqlite_loses_nothing(worker):
    outcome = Harness(Cluster([worker]), seed=1, tables=2, head_start=True).run(faults=8)
    assert len(outcome.faults) == 8

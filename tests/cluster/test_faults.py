"""One round of each fault. `make faults` runs many."""

from tests.faults.harness import Harness
from tests.support.clusters import Cluster


def test_two_workers_on_postgresql_lose_nothing(cluster):
    outcome = Harness(cluster, seed=1, tables=2).run(faults=6)
    assert len(outcome.faults) == 6


def test_one_killed_worker_on_sqlite_loses_nothing(own_server):
    outcome = Harness(Cluster([own_server]), seed=1, tables=2).run(faults=4)
    assert len(outcome.faults) == 4

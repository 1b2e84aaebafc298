import argparse
import sys
import time
from contextlib import ExitStack

import pytest

from tests.support.scratch import set_up_scratch_site

SITE = {"DJANGO_SETTINGS_MODULE": "tests.faults.settings"}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults")
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables", type=int, default=6, help="how many are in play at once")
    parser.add_argument("--sqlite", action="store_true", help="one worker, and no other service")
    parser.add_argument("--server", choices=("daphne", "uvicorn"), default="daphne")
    options = parser.parse_args()
    site = SITE if options.server == "daphne" else {**SITE, "server": options.server}

    set_up_scratch_site()
    from tests.support.clusters import Cluster, running_cluster, using
    from tests.support.servers import arcade_server, surprises_in

    from .harness import Harness

    began = time.monotonic()
    with ExitStack() as stack:
        if options.sqlite:
            cluster = Cluster([stack.enter_context(arcade_server(**site))])
        else:
            cluster = stack.enter_context(running_cluster(**site))
            stack.enter_context(using(cluster.postgres))
        outcome = Harness(cluster, options.seed, options.tables, print).run(options.faults)
        for worker in cluster.workers:
            assert not surprises_in(worker.output()), worker.output()
    print(f"Faults: {dict(outcome.faults)}")
    for slug, count in sorted(outcome.matches.items()):
        print(f"Matches of {slug}: {count}, of which {outcome.rated[slug]} rated")
    print(
        f"Nothing was lost in {outcome.matches.total()} matches, {outcome.actions} actions and "
        f"{outcome.states_seen} states seen by clients, and each of {outcome.rated.total()} rated "
        f"matches counted once ({time.monotonic() - began:.0f} s)."
    )


try:
    main()
except pytest.skip.Exception as missing:
    sys.exit(missing.msg)

"""Workers that share only PostgreSQL, Redis and a secret key, as separate machines would."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import dj_database_url
from django.conf import settings
from django.db import connections
from django.db.utils import ConnectionHandler

from .servers import Process, arcade_server
from .services import Postgres, redis_server
from .sockets import request


class Cluster(NamedTuple):
    workers: list[Process]
    postgres: Postgres | None = None
    redis: Process | None = None


@contextmanager
def running_cluster(size=2, server="daphne", **env):
    """The workers start at the same moment, on an empty database.

    `server` names the server of them all, or is a tuple with a name for each.
    """
    servers = [server] * size if isinstance(server, str) else server
    with ExitStack() as stack:
        redis = stack.enter_context(redis_server())
        postgres = stack.enter_context(Postgres())
        workers = [
            arcade_server(
                server=name,
                ARCADE_DATA_DIR=stack.enter_context(tempfile.TemporaryDirectory()),
                ARCADE_SECRET_KEY=settings.SECRET_KEY,
                DATABASE_URL=postgres.url,
                REDIS_URL=redis.url,
                **env,
            )
            for name in servers
        ]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, workers))
        yield Cluster(workers, postgres, redis)


@contextmanager
def using(postgres):
    """Points this thread's ORM at `postgres`, so that a test can stage and read matches there."""
    usual = connections["default"]
    handler = ConnectionHandler({"default": {**dj_database_url.parse(postgres.url)}})
    connections["default"] = handler["default"]
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = usual


def set_pool(worker, **fields):
    """Takes `timeout` and `replace_broken`, for a worker that runs `tests.support.cluster_site`."""
    assert request(worker, "/test-pool/", **fields).status == 204, worker.output()


@contextmanager
def stopped(service):
    service.kill()
    try:
        yield
    finally:
        service.start()
        connections["default"].close()

"""Starts one server on loopback, puts one scenario on it, and stops it."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from django.db import connection

from board_arcade.models import Player, Table
from tests.support.servers import Process, arcade_server, free_port

LOAD = Path(__file__).parent / "load"
# Longer than any pause of the load, so that every action is sent and timed by a client.
NEVER = 60


def empty_database():
    """Keeps the listings, which only a migration makes."""
    Table.objects.all().delete()
    Player.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")


def _load(server, **plan):
    with server, tempfile.NamedTemporaryFile("w") as file:
        json.dump({"port": server.port, "pid": server.process.pid, **plan}, file)
        file.flush()
        done = subprocess.run(["node", LOAD / "main.js", file.name], stdout=subprocess.PIPE)
        assert done.returncode == 0, server.output()
        assert "Traceback" not in server.output(), server.output()
    return json.loads(done.stdout)


def on_arcade(tables, uvicorn=False, **plan):
    server = arcade_server(bot_delay=NEVER)
    if uvicorn:
        options = ["--port", str(server.port), "--log-level", "warning"]
        server.command = [sys.executable, "-m", "uvicorn", "arcade.asgi:application", *options]
    return _load(server, client="arcade", tables=tables, **plan)


def churn(visits, win_every):
    server = arcade_server(ARCADE_TABLES_PER_HOUR=str(visits))
    return _load(server, scenario="churn", visits=visits, winEvery=win_every)["megabytes"]


def on_peer(count, files=False, **plan):
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = ["node", LOAD / "peer-server.js", str(port), *([folder] if files else [])]
        server = Process(command, port, {"NODE_ENV": "production"})
        tables = [{"code": f"table{number}"} for number in range(count)]
        return _load(server, client="peer", tables=tables, **plan)

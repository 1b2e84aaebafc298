"""Starts servers on loopback, puts one scenario on them, and stops them."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from django.db import connection

from board_arcade.models import Player, Table
from board_arcade.web.models import HourlyCount
from tests.support.clusters import running_cluster, using
from tests.support.servers import ROOT, Process, arcade_server, free_port

LOAD = Path(__file__).parent / "load"
# Longer than any pause of the load, so that no action is played ahead and clients send all.
NEVER = 60
USUAL_DELAY = 0.8


def empty_database():
    """Keeps the listings, which only a migration makes."""
    Table.objects.all().delete()
    Player.objects.all().delete()
    HourlyCount.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")


def verdict(is_met):
    return "met" if is_met else "MISSED"


def load_running(servers, **plan):
    """A table's seats are dealt out among `servers`."""
    plan.update(ports=[each.port for each in servers], pids=[each.process.pid for each in servers])
    with tempfile.NamedTemporaryFile("w") as file:
        json.dump(plan, file)
        file.flush()
        done = subprocess.run(["node", LOAD / "main.js", file.name], stdout=subprocess.PIPE)
    output = "".join(server.output() for server in servers)
    assert done.returncode == 0, output
    assert "Traceback" not in output, output
    return json.loads(done.stdout)


def _load(server, **plan):
    with server:
        return load_running([server], **plan)


def on_arcade(tables, server="daphne", bot_delay=NEVER, **plan):
    return _load(arcade_server(bot_delay, server=server), client="arcade", tables=tables, **plan)


def on_new_site(commit=None, bot_delay=USUAL_DELAY, **plan):
    """This checkout, or else the code of `commit`, on a database of its own."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        code = Path(folder) if commit else ROOT
        if commit:
            archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "-x"], input=archive, cwd=code, check=True)
        env = {
            "PYTHONPATH": str(code / "games"),
            "ARCADE_DATA_DIR": f"{folder}/data",
            "ARCADE_BOT_DELAY": str(bot_delay),
        }
        command = [sys.executable, "manage.py", "serve", "--port", str(port)]
        return _load(Process(command, port, env, cwd=code), **plan)


def on_cluster(workers, make_tables, **plan):
    with running_cluster(workers, bot_delay=NEVER) as cluster, using(cluster.postgres):
        return load_running(cluster.workers, client="arcade", tables=make_tables(), **plan)


def churn(name, visits, win_every):
    server = arcade_server(server=name, ARCADE_TABLES_PER_HOUR=str(visits))
    return _load(server, scenario="churn", visits=visits, winEvery=win_every)["megabytes"]


def on_peer(count, files=False, **plan):
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = ["node", LOAD / "peer-server.js", str(port), *([folder] if files else [])]
        server = Process(command, port, {"NODE_ENV": "production"})
        tables = [{"code": f"table{number}"} for number in range(count)]
        return _load(server, client="peer", tables=tables, **plan)

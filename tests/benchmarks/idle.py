"""What sockets cost while nobody plays, under each kind of middleware, here and in a release."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from tests.support.servers import ROOT

from .runs import RELEASE, Site

SOCKETS = 400
# Sockets arrive over about as long as a renewal takes to come round, so renewals are spread evenly.
ARRIVING_SECONDS, MEASURED_SECONDS = 44, 88

SITES = {
    "A plain site": "",
    "django-allauth": (
        'INSTALLED_APPS += ["allauth", "allauth.account"]\n'
        'MIDDLEWARE += ["allauth.account.middleware.AccountMiddleware"]'
    ),
    "Unknown middleware": (
        'MIDDLEWARE += [f"{__name__}.unknown"]\ndef unknown(get_response): return get_response'
    ),
}
# Each version runs this on its own database. Every user is signed in, with a room of their own.
OPEN_ROOMS = f"""
import json
from django.contrib.auth.models import User
from django.test import Client
for number in range({SOCKETS}):
    client = Client(headers=dict(host="localhost"))
    client.force_login(User.objects.create(username=f"user{{number}}"))
    room = client.post("/games/ludo/play/", dict(room=1)).url
    print(json.dumps([room, client.cookies.output(attrs=[""], header="", sep=";")]))
"""


def idle():
    pytest.importorskip("allauth", reason="This needs django-allauth: pip install -e '.[bench]'")
    with tempfile.TemporaryDirectory() as name, ExitStack() as running:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=name, check=True)
        sites = {}
        for version, code in (("This checkout", ROOT), (f"Release {RELEASE}", Path(name))):
            stocked = Path(name, version, "stocked")
            rooms = _open_rooms(code, stocked)
            for kind, lines in SITES.items():
                folder = shutil.copytree(stocked, stocked.with_name(kind))
                sites[kind, version] = running.enter_context(_server(code, folder, lines)), rooms
        figures = asyncio.run(_measure(sites))
    for (kind, version), (percent, renewals, closed) in sorted(figures.items()):
        print(
            f"{kind}, {version}: {percent:.1f}% of a core, "
            f"{renewals:.0f} renewals a minute, {closed} sockets closed"
        )


def _environment(code, folder):
    return {
        "PYTHONPATH": os.pathsep.join(map(str, (code / "games", code, folder))),
        "ARCADE_DATA_DIR": str(folder),
        "ARCADE_TABLES_PER_HOUR": str(SOCKETS),
        "DJANGO_SETTINGS_MODULE": "arcade.settings",
    }


def _open_rooms(code, folder):
    env = {**os.environ, **_environment(code, folder)}
    for command in (["migrate"], ["shell", "-c", OPEN_ROOMS]):
        manage = [sys.executable, "manage.py", *command, "-v0"]
        printed = subprocess.check_output(manage, cwd=code, env=env, text=True)
    return [json.loads(line) for line in printed.splitlines()]


def _server(code, folder, lines):
    (folder / "idle_site.py").write_text(f"from arcade.settings import *\n{lines}\n")
    env = {**_environment(code, folder), "DJANGO_SETTINGS_MODULE": "idle_site"}
    return Site(code, folder, "daphne", env)


async def _measure(sites):
    """For each site, the percentage of a core, the renewals a minute and the sockets closed."""
    seen = Counter()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(64))
    async with asyncio.TaskGroup() as group:
        sockets = []
        for number in range(SOCKETS):
            for server, rooms in sites.values():
                sockets.append(group.create_task(_stay(server, *rooms[number], seen)))
            await asyncio.sleep(ARRIVING_SECONDS / SOCKETS)
        await asyncio.sleep(5)
        seen.clear()
        began, before = time.monotonic(), {x: x.cpu_seconds() for x, _ in sites.values()}
        await asyncio.sleep(MEASURED_SECONDS)
        seconds = time.monotonic() - began
        figures = {
            name: (
                100 * (server.cpu_seconds() - before[server]) / seconds,
                seen[server, "renew"] * 60 / seconds,
                seen[server, "closed"],
            )
            for name, (server, _) in sites.items()
        }
        for name, (server, _) in sites.items():
            assert seen[server, "beat"] >= 3 * SOCKETS, f"Sockets were not served: {name}"
        for socket in sockets:
            socket.cancel()
    return figures


async def _stay(server, room, cookies, seen):
    """Answers heartbeats, renews its pass and reconnects, as the script does."""
    from websockets.asyncio.client import connect
    from websockets.exceptions import ConnectionClosed

    def fetch_pass():
        with urlopen(Request(f"{server.url}{room}pass/", headers={"Cookie": cookies})) as answer:
            return answer.read().decode()

    async def listen(socket):
        await socket.send(await asyncio.to_thread(fetch_pass))
        while True:
            message = json.loads(await socket.recv())
            seen[server, message["type"]] += 1
            if message["type"] == "beat":
                await socket.send(json.dumps({"do": "beat", "word": message["word"]}))
            elif message["type"] == "renew":
                await socket.send(await asyncio.to_thread(fetch_pass))

    address = f"ws://127.0.0.1:{server.port}{room}arcade-socket/"
    async for socket in connect(address, ping_interval=None):
        with suppress(ConnectionClosed):
            await listen(socket)
        seen[server, "closed"] += 1

"""Real server processes on free loopback ports."""

import atexit
import os
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection

ROOT = Path(__file__).resolve().parents[2]
SERVERS = ("daphne", "uvicorn")


def free_port():
    """A port that stays free while its server starts, or is stopped for a while."""
    # Below the ports that systems hand out by themselves, as to outgoing connections.
    for port in random.SystemRandom().sample(range(20_000, 32_000), 200):
        # Holding the UDP port of that number tells other test processes to keep off.
        claim = socket.socket(type=socket.SOCK_DGRAM)
        atexit.register(claim.close)
        with suppress(OSError):
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
            return port
    raise AssertionError("No port is free.")


def wait_until(condition, seconds=30):
    deadline, pause = time.monotonic() + seconds, 0.005
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} s."
        time.sleep(pause)
        pause = min(2 * pause, 0.05)
    return result


def surprises_in(output):
    """The log's tracebacks, but for those of the faults that the harness causes."""
    records = re.split(r"^(?=\d{4}-\d\d-\d\d )", output, flags=re.M)
    caused = re.compile(r".*: (A bot failed in|Match \w+ is damaged)")
    return [each for each in records if "Traceback" in each and not caused.match(each)]


class Process:
    """A server that can be stopped and started again on the same port."""

    def __init__(self, command, port, env=None, cwd=ROOT, **options):
        self.command, self.port, self.cwd, self.options = command, port, cwd, options
        inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        self.env = {**inherited, **(env or {})}
        self.url = f"http://127.0.0.1:{port}"
        self.log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            cwd=self.cwd,
            env=self.env,
            stdout=self.log,
            stderr=subprocess.STDOUT,
            **self.options,
        )
        wait_until(self._is_listening, seconds=120)
        return self

    def _is_listening(self):
        assert self.process.poll() is None, self.output()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    def own_output(self):
        """Without the warning that a worker's pulse was missed.

        Earlier servers of the same database leave their pulses behind, and whether this one lives
        to see them lapse depends on the machine's speed.
        """
        lines = self.output().splitlines(keepends=True)
        return "".join(line for line in lines if "pulse was missed" not in line)

    def output(self):
        self.log.seek(0)
        return self.log.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
        self.log.close()


def file_server(folder, port):
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)]
    return Process(command, port, cwd=folder)


def arcade_server(bot_delay=0, server="daphne", **env):
    """The ready-made site under `server`, on the database and secret key of this test run."""
    port = free_port()
    env = {
        "ARCADE_DATA_DIR": str(settings.DATA_DIR),
        "ARCADE_BOT_DELAY": str(bot_delay),
        "DATABASE_URL": f"sqlite:///{connection.settings_dict['NAME']}",
        **env,
    }
    command = [sys.executable, "manage.py", "serve", "--port", str(port), "--server", server]
    return Process(command, port, env)

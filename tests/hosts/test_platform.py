"""The built wheel, started from the manual's recipe as a hosting platform would start it."""

import json
import os
import re
import secrets
import shlex
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from random import Random

import psycopg
import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image
from websockets.sync.client import connect

from tests.support.cataloguing import upload
from tests.support.manual import example
from tests.support.servers import Process, free_port
from tests.support.services import Postgres, program
from tests.support.sockets import pass_in

from .hosting import run, shares_the_wheel

pytestmark = shares_the_wheel

PAGE = "operators/platforms.md"
PROCFILE = dict(line.split(": ") for line in example(PAGE, "Procfile").splitlines())
RECIPE = dict(re.findall(r"^(\w+)=(\S+)", example(PAGE, ".env"), re.M))
SECOND_NAME = RECIPE["ARCADE_ALLOWED_HOSTS"].split(",")[0]
# Still loopback, but a server that listens only on 127.0.0.1 does not answer there.
OTHER_INTERFACE = "127.0.0.2"
LOCK_DISKS = 'findmnt -lno TARGET | while read -r at; do mount -o remount,bind,ro "$at"; done 2>&-'


def on_read_only_disks(command):
    """The command in a mount namespace of its own, where even root can write nowhere."""
    unshare = [program("unshare", "util-linux"), "--map-root-user", "--mount"]
    return [*unshare, "sh", "-c", f"{LOCK_DISKS}; exec {command}"]


class Visitor:
    """A browser behind the platform's router, which ends HTTPS."""

    def __init__(self, host):
        self.host, self.cookies = host, SimpleCookie()

    def ask(self, web, path, fields=None, scheme="https"):
        headers = {
            "Host": self.host,
            "X-Forwarded-Proto": scheme,
            "X-Forwarded-For": "192.0.2.7",
            "Origin": f"https://{self.host}",
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
            "Content-Type": MULTIPART_CONTENT,
        }
        if fields:
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        body = fields and encode_multipart(BOUNDARY, fields)
        with closing(HTTPConnection(OTHER_INTERFACE, web.port, timeout=120)) as connection:
            connection.request("POST" if fields else "GET", path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def roll(self, web, table):
        """The plays that come back over the table's socket."""
        key = pass_in(self.ask(web, table).text)
        line = socket.create_connection((OTHER_INTERFACE, web.port))
        with connect(f"ws://{self.host}{table}arcade-socket/", sock=line, open_timeout=60) as tab:
            tab.send(json.dumps({"pass": key}))
            tab.send(json.dumps({"do": "roll", "after": 0}))
            while not (message := json.loads(tab.recv(60))).get("plays"):
                pass
        return message["plays"]


class Platform:
    def __init__(self, folder, env):
        self.folder, self.env = folder, env

    def run(self, command, **env):
        done = subprocess.run(
            on_read_only_disks(command),
            cwd=self.folder,
            env={**self.env, **env},
            capture_output=True,
            text=True,
            timeout=300,
        )
        return done.returncode, done.stdout + done.stderr

    def web(self, *flags):
        command, port = on_read_only_disks(" ".join([PROCFILE["web"], *flags])), free_port()
        return Process(command, port, {**self.env, "PORT": str(port)}, self.folder)


@pytest.fixture
def platform(installed, packages, tmp_path):
    (tmp_path / "mysite/static").mkdir(parents=True)
    (tmp_path / "mysite/static/own.txt").write_text("The owner's")
    (tmp_path / "mysite/settings.py").write_text('TIME_ZONE = "Europe/Madrid"')
    with Postgres() as postgres:
        env = {
            **installed,
            **RECIPE,
            "PATH": f"{packages / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "DATABASE_URL": postgres.url.replace("@", f":{secrets.token_hex(8)}@"),
            "ARCADE_SECRET_KEY": secrets.token_hex(32),
            "ARCADE_ADMIN_PASSWORD": secrets.token_hex(8),
            "ARCADE_SITE_DIR": "mysite",
            "ARCADE_DATA_DIR": "",
            "ARCADE_LOG_LEVEL": "info",
        }
        yield Platform(tmp_path, env)


def test_the_recipe_runs_on_a_read_only_disk(platform):
    env, files = platform.env, set(platform.folder.rglob("*"))
    temporary_file = shlex.join([sys.executable, "-c", "import tempfile; tempfile.mkstemp()"])
    assert "No usable temporary directory" in platform.run(temporary_file)[1]
    status, said = platform.run(PROCFILE["release"], DATABASE_URL="")
    assert (status, said.count("\n")) == (1, 1)
    assert re.search(r"Read-only file system.* DATABASE_URL and ARCADE_SECRET_KEY", said)
    status, said = platform.run(PROCFILE["web"], PORT=str(free_port()))
    assert (status, "Run `board-arcade release` first" in said) == (1, True)

    status, log = platform.run(PROCFILE["release"])
    assert status == 0, log
    with ExitStack() as stack:
        with ThreadPoolExecutor() as threads:
            starting = [platform.web(), platform.web("--server", "uvicorn")]
            webs = list(threads.map(stack.enter_context, starting))
        admin = Visitor(SECOND_NAME)
        admin.ask(webs[0], "/sign-in/")
        sign_in = {"username": "admin", "password": env["ARCADE_ADMIN_PASSWORD"]}
        assert admin.ask(webs[1], "/sign-in/", sign_in).status == 302

        for web in webs:
            check_names(web)
            assert admin.ask(web, "/static/admin/css/base.css").status == 200
            assert admin.ask(web, "/static/own.txt").text == "The owner's"
            table = admin.ask(web, "/games/ludo/play/", {"players": 2}).headers["Location"]
            assert admin.roll(web, table)[0]["die"]["face"] in range(1, 7)
            upload_logo(admin, web)

        for web in webs:
            web.process.terminate()
            assert web.process.wait(timeout=120) == 0
            log += web.output()
    with psycopg.connect(env["DATABASE_URL"]) as database:
        assert database.execute("SELECT count(*) FROM board_arcade_lookpicture").fetchone() == (2,)
    database_password = re.search(r":(\w+)@", env["DATABASE_URL"])[1]
    for unwanted in (sign_in["password"], env["ARCADE_SECRET_KEY"], database_password, "Traceback"):
        assert unwanted not in log
    assert set(platform.folder.rglob("*")) == files


def check_names(web):
    probe = Visitor("10.0.0.7:5000")
    assert json.loads(probe.ask(web, "/health/", scheme="http").text)["database"] == "ok"
    for path in ("/", "/static/own.txt"):
        assert probe.ask(web, path).status == 400
        assert Visitor(SECOND_NAME).ask(web, path, scheme="http").status == 301


def upload_logo(admin, web):
    """It is larger than what Django would keep in memory."""
    noise = Image.frombytes("RGB", (1100, 1100), Random(1).randbytes(3 * 1100 * 1100))
    path = "/admin/board_arcade/look/1/change/"
    fields = {"name": "Games", "logo": upload(noise, "PNG")}
    assert admin.ask(web, path, fields).status == 302


def test_the_systemd_unit_is_valid(packages, tmp_path):
    unit = example(PAGE, "/etc/systemd/system/board-arcade.service")
    (file := tmp_path / "arcade.service").write_text(
        unit.replace("/opt/board-arcade", str(packages))
    )
    run(
        program("systemd-analyze", "systemd"), "verify", "--recursive-errors=no", file, cwd=tmp_path
    )

"""The deployment page's own nginx file and settings."""

import json
import re
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

from board_arcade.matches import codes
from board_arcade.models import HourlyCount
from tests.support.cluster_fixtures import SETTINGS
from tests.support.manual import example
from tests.support.servers import arcade_server, file_server, free_port, wait_until
from tests.support.services import nginx_server, program
from tests.support.sockets import CSRF
from tests.support.staging import Guest, next_face, stage

pytestmark = pytest.mark.xdist_group("worker")

HOST = "games.example.com"


class Proxy:
    def __init__(self, folder):
        self.folder, self.plain_port, self.port = folder, free_port(), free_port()
        command = [program("openssl", "openssl"), "req", "-x509", "-nodes", "-newkey", "ec"]
        command += ["-pkeyopt", "ec_paramgen_curve:prime256v1"]
        command += ["-subj", f"/CN={HOST}", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def site(self, first_port, second_port):
        text = example("operators/deployment.md", "/etc/nginx/conf.d/board-arcade.conf")
        for documented, here in {
            "127.0.0.1:8000 ": f"127.0.0.1:{first_port} ",
            "127.0.0.1:8001 ": f"127.0.0.1:{second_port} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/ssl/arcade": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert documented in text
            text = text.replace(documented, here)
        return text

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def request(self, path, body=None, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.sock = self.trust.wrap_socket(self.connect(), server_hostname=HOST)
            connection.request("POST" if body else "GET", path, body, {"Host": HOST, **headers})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response


@pytest.fixture
def proxy(tmp_path):
    """The first worker behind it is down."""
    lines = example("operators/deployment.md", "/etc/board-arcade.env").split()
    env = dict(line.split("=") for line in lines if not line.startswith("ARCADE_DATA_DIR"))
    env["DJANGO_SETTINGS_MODULE"] = SETTINGS
    proxy, worker = Proxy(tmp_path), arcade_server(**env, ARCADE_TABLES_PER_HOUR="1")
    with nginx_server(proxy.site(free_port(), worker.port), proxy.port, tmp_path), worker:
        yield proxy


def test_pages_sockets_and_limits_work_through_it(proxy):
    guests = [Guest(), Guest()]
    match = stage("snakes-and-ladders", guests, seats=2)
    path = f"/tables/{match.header.code}/"
    with closing(HTTPConnection("127.0.0.1", proxy.plain_port, timeout=60)) as plain:
        plain.request("GET", path)
        assert plain.getresponse().headers["Location"] == f"https://{HOST}{path}"

    page = proxy.request(path, Cookie="{name}={value}".format(**guests[0].cookie))
    assert page.status == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert proxy.request("/health/").status == 200

    url = f"wss://{HOST}{path}arcade-socket/"
    with connect(url, sock=proxy.connect(), ssl=proxy.trust, open_timeout=60) as tab:
        tab.send(json.dumps({"pass": re.search(r'"pass": "([^"]+)"', page.text)[1]}))
        tab.send(json.dumps({"do": "roll", "after": 0}))
        while not (state := json.loads(tab.recv(60))).get("after"):
            pass
    assert state["plays"][0]["die"]["face"] == next_face(match)

    def open_room(claimed_address):
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"csrftoken={CSRF}",
            "Origin": f"https://{HOST}",
            "X-CSRFToken": CSRF,
            "X-Forwarded-For": claimed_address,
        }
        return proxy.request("/games/ludo/play/", "room=", **headers).status

    # Other tests have opened tables from this address.
    HourlyCount.objects.all().delete()
    assert open_room("192.0.2.1") == 302
    # Twice, because the hour may turn in between.
    assert 429 in (open_room("192.0.2.2"), open_room("192.0.2.3"))
    # nginx lets a cover through to the worker, which knows who may send one.
    cover = bytes(2**20)
    assert "nginx" in proxy.request("/sign-in/", cover).text
    assert "may save this form" in proxy.request("/admin/board_arcade/listing/add/", cover).text
    log = (proxy.folder / "arcade.log").read_text()
    assert "GET 200" in log
    assert match.header.code not in log


def test_a_tables_sockets_share_a_worker_and_tables_are_spread(tmp_path):
    proxy, log = Proxy(tmp_path), tmp_path / "arcade.log"

    def workers_reached(table_codes):
        before = log.read_text().count("\n")
        for code in table_codes:
            proxy.request(f"/tables/{code}/arcade-socket/")
        wait_until(lambda: log.read_text().count("\n") == before + len(table_codes))
        return {line.split()[-1] for line in log.read_text().splitlines()[before:]}

    # Only nginx's choice matters, so anything that answers can stand for a worker.
    with (
        file_server(tmp_path, free_port()) as one,
        file_server(tmp_path, free_port()) as two,
        nginx_server(proxy.site(one.port, two.port), proxy.port, tmp_path),
    ):
        assert len(workers_reached([codes.new_code()] * 30)) == 1
        assert len(workers_reached([codes.new_code() for _ in range(30)])) == 2

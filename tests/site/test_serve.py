"""`manage.py serve` as an owner meets it."""

import gzip
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from tests.support.servers import ROOT, SERVERS, Process, free_port, wait_until
from tests.support.sockets import open_socket

SERVE = [sys.executable, "manage.py", "serve", "--port"]
UNSET = dict.fromkeys(["ARCADE_PUBLIC_URL", "ARCADE_BOT_DELAY", "DATABASE_URL", "REDIS_URL"], "")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site") / "new data"


@pytest.fixture(scope="module")
def site(folder):
    port = free_port()
    with Process([*SERVE, str(port)], port, {**UNSET, "ARCADE_DATA_DIR": str(folder)}) as running:
        yield running


def visitor():
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(url, headers=None, **fields):
        request = Request(url, urlencode(fields).encode() or None, headers or {})
        try:
            response = opener.open(request, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    return fetch


def failure(folder, port, *flags, **env):
    """What a start that fails says."""
    env = {**os.environ, **UNSET, "ARCADE_DATA_DIR": str(folder), **env}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    done = subprocess.run(
        [*SERVE, str(port), *flags], cwd=ROOT, env=env, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1
    return done.stderr.strip()


def test_it_says_where_it_is_and_serves_the_catalog_with_its_files(site):
    wait_until(lambda: f"Board Arcade is at {site.url}/" in site.output())
    fetch = visitor()
    status, page = fetch(site.url)
    assert (status, "Parchís" in page) == (200, True)
    files = {*re.findall(r'"(/static/[^"]+)"', page), "/static/admin/css/base.css"}
    assert len(files) > 3
    assert {fetch(site.url + path)[0] for path in files} == {200}


def test_debug_is_off(site):
    for path, headers, expected in [("/nowhere/", {}, 404), ("/", {"Host": "other.test"}, 400)]:
        status, page = visitor()(site.url + path, headers)
        assert status == expected
        assert "DEBUG" not in page


def test_the_password_is_printed_once_and_a_sign_in_outlasts_a_restart(site, folder):
    fetch, admin = visitor(), f"{site.url}/admin/"
    (password,) = re.findall(r"Password: (\S+)", site.output())
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', fetch(admin)[1])[1]
    form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
    assert "Log out" in fetch(f"{admin}login/?next=/admin/", **form)[1]
    key = (folder / "secret-key").read_text()

    site.kill()
    site.start()
    assert "Log out" in fetch(admin)[1]
    assert site.output().count("Password:") == 1
    assert (folder / "secret-key").read_text() == key


def test_the_data_folder_is_private(site, folder):
    assert [path.name for path in folder.glob("*.sqlite3")] == ["arcade.sqlite3"]
    assert len((folder / "secret-key").read_text()) >= 50
    assert folder.stat().st_mode & 0o077 == (folder / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("server", SERVERS)
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "term"])
def test_a_signal_stops_it_quietly_whoever_is_connected(site, folder, server, stop):
    port = free_port()
    env = {**UNSET, "ARCADE_DATA_DIR": str(folder), "ARCADE_LOG_LEVEL": "info"}
    # A test run in the background ignores SIGINT, and its children would inherit that.
    as_in_a_terminal = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with (
        Process([*SERVE, str(port), "--server", server], port, env, **as_in_a_terminal) as running,
        socket.create_connection(("127.0.0.1", port)) as unfinished,
        open_socket(running, "/tables/AAAAAAAAAA/arcade-socket/"),
    ):
        unfinished.sendall(b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n")
        assert visitor()(running.url)[0] == 200
        running.process.send_signal(stop)
        assert running.process.wait(timeout=120) == 0
        assert running.own_output() == f"Board Arcade is at {running.url}/ (Ctrl+C stops it).\n"


def serve_after(preparation, folder, *flags):
    """`serve`, in an interpreter that has first run some code."""
    port, script = free_port(), f"{preparation}\nfrom arcade.cli import main\nmain()"
    command = [sys.executable, "-c", script, "serve", "--port", str(port), *flags]
    return Process(command, port, {**UNSET, "ARCADE_DATA_DIR": str(folder)})


def test_a_worker_keeps_its_own_scripts_when_another_version_is_installed(site, folder, tmp_path):
    script = tmp_path / "version.js"
    adding_it = f"from arcade import settings; settings.STATICFILES_DIRS += [{str(tmp_path)!r}]"

    def install(text, written_at):
        script.write_text(text)
        os.utime(script, (written_at, written_at))
        return serve_after(adding_it, folder)

    def served_by(worker):
        request = Request(f"{worker.url}/static/version.js", headers={"Accept-Encoding": "gzip"})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return gzip.decompress(response.read()).decode()

    with install("old", 1e9) as old, install("newer and longer", 4e9) as new:
        assert (served_by(old), served_by(new)) == ("old", "newer and longer")
    with install("old", 1e9) as rolled_back:
        assert served_by(rolled_back) == "old"
    assert list(folder.rglob("version.js")) == []
    assert visitor()(f"{site.url}/static/admin/css/base.css")[0] == 200


STOPPED_WHILE_STARTING = """
import signal
from arcade.management import starting

starting.one_at_a_time = lambda: signal.raise_signal(signal.SIGTERM)
"""


def test_sigterm_is_heeded_before_the_server_has_started(tmp_path):
    """Without a handler it would kill this process, and not reach a container's first at all."""
    server = serve_after(STOPPED_WHILE_STARTING, tmp_path)
    done = subprocess.run(
        server.command, cwd=ROOT, env=server.env, capture_output=True, timeout=120
    )
    assert (done.returncode, done.stderr) == (0, b"")


AS_ON_WINDOWS = """
import select, selectors, sys

def select_512(readers, writers, *others):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, *others)

selectors.SelectSelector._select = staticmethod(select_512)
selectors.DefaultSelector = selectors.SelectSelector
sys.modules["uvloop"] = None
"""


def test_where_there_is_only_select_a_crowd_is_refused_and_the_log_says_why(site, folder):
    def is_served():
        with suppress(OSError):
            return visitor()(f"{running.url}/health/")[0] == 200

    with serve_after(AS_ON_WINDOWS, folder) as running:
        with ExitStack() as stack:
            address = ("127.0.0.1", running.port)
            crowd = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(600)]
            with suppress(ConnectionResetError):
                assert crowd[-1].recv(1) == b""
            crowd[400].sendall(b"GET /health/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert crowd[400].recv(12) == b"HTTP/1.1 200"
        wait_until(is_served)
        assert "on Windows daphne can hold only 480" in running.output()
        assert "Traceback" not in running.output()


AS_IN_PYTHON_3_16 = """
import asyncio, atexit, sys

for name in ("set_event_loop_policy", "get_event_loop_policy"):
    vars(asyncio).pop(name, None)
atexit.register(lambda: print(type(sys.modules["twisted.internet.reactor"]._asyncioEventloop)))
"""


@pytest.mark.parametrize("server", SERVERS)
def test_it_takes_uvloop_without_event_loop_policies(site, folder, server):
    pytest.importorskip("uvloop")
    with serve_after(AS_IN_PYTHON_3_16, folder, "--server", server) as running:
        assert visitor()(running.url)[0] == 200
        running.process.terminate()
        assert running.process.wait(timeout=120) == 0
        assert "uvloop.Loop" in running.output()


WITH_ONE_GAME = """
import atexit, sys
from arcade import settings

settings.BOARD_ARCADE["GAMES"] = [{!r}]
atexit.register(lambda: print(f"Threads switch every {{sys.getswitchinterval():.5f}} s"))
"""


@pytest.mark.parametrize(
    ("game", "seconds"),
    [("board_arcade.ludo.game.Ludo", "0.00500"), ("tests.pig.game.Pig", "0.00005")],
)
def test_threads_switch_sooner_only_for_a_hosts_game(site, folder, game, seconds):
    with serve_after(WITH_ONE_GAME.format(game), folder) as running:
        assert visitor()(f"{running.url}/health/")[0] == 200
        running.process.terminate()
        assert running.process.wait(timeout=120) == 0
        assert f"Threads switch every {seconds} s" in running.output()


def test_a_missing_uvicorn_is_one_clear_line(tmp_path):
    (tmp_path / "uvicorn.py").write_text("raise ModuleNotFoundError('No module named uvicorn')")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    (line,) = failure(tmp_path, free_port(), "--server", "uvicorn", PYTHONPATH=path).splitlines()
    assert 'pip install "path/to/board-arcade[uvicorn]"' in line


def test_a_busy_port_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (line,) = failure(tmp_path, port).splitlines()
    assert f"port {port}" in line
    assert "Try another --host or --port" in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARCADE_PUBLIC_URL", "games.example.com"),
        ("ARCADE_PUBLIC_URL", "http://games.example.com:port"),
        ("DATABASE_URL", "nonsense"),
        ("DATABASE_URL", f"sqlite:///{ROOT}/manage.py/arcade.sqlite3"),
        ("ARCADE_BOT_DELAY", "nan"),
        ("ARCADE_DATA_DIR", str(ROOT / "manage.py" / "data")),
    ],
    ids=["url", "port", "database", "sqlite", "delay", "folder"],
)
def test_a_bad_environment_value_is_named(tmp_path, name, value):
    (line,) = failure(tmp_path, free_port(), **{name: value}).splitlines()
    assert name in line

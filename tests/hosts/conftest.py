"""Hosts that use the built package. They share slow fixtures, so run them in one process."""

import sys

import pytest

from tests.support.browser_fixtures import *  # noqa: F403
from tests.support.servers import ROOT, free_port, wait_until

from .hosting import PIP, install_alone, run, serving


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    """Holds the sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, cwd=ROOT)
    return folder


@pytest.fixture(scope="session")
def wheel(dist):
    (wheel,) = dist.glob("*.whl")
    return wheel


@pytest.fixture(scope="session")
def installed(wheel, tmp_path_factory):
    """The environment in which this Python imports the wheel, and not the checkout."""
    folder = install_alone(wheel, tmp_path_factory.mktemp("wheel") / "packages")
    env = {"PYTHONPATH": str(folder)}
    where = "import board_arcade; print(board_arcade.__file__)"
    assert run(sys.executable, "-c", where, cwd=folder.parent, **env).startswith(str(folder))
    return env


@pytest.fixture(scope="session")
def ready_made_site(wheel, tmp_path_factory):
    """`board-arcade serve` after a plain install into an empty environment."""
    folder = tmp_path_factory.mktemp("plain")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    pins = ["--constraint", ROOT / "constraints.txt"]
    run(*PIP, "--python", "venv", "install", "--no-compile", *pins, wheel, cwd=folder)
    port = free_port()
    command = [folder / "venv/bin/board-arcade", "serve", "--port", str(port)]
    with serving(command, port, folder, ARCADE_DATA_DIR="", ARCADE_BOT_DELAY="0") as server:
        server.password = wait_until(server.output).split("Password: ")[1].split()[0]
        yield server

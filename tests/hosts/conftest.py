"""Hosts that use the built package."""

import os
import re
import sys

import pytest

from tests.support.browser_fixtures import *  # noqa: F403
from tests.support.servers import ROOT, free_port, wait_until
from tests.support.timing import PATIENT

from .hosting import PIP, install_alone, link_dependencies, run, serving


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
def patience(tmp_path_factory):
    """On PYTHONPATH, this folder makes a site wait for ever for a slow browser."""
    folder = tmp_path_factory.mktemp("patience")
    code = f"from board_arcade import timing\nvars(timing).update({PATIENT})\n"
    (folder / "sitecustomize.py").write_text(code)
    return folder


@pytest.fixture(scope="session")
def packages(wheel, tmp_path_factory):
    return install_alone(wheel, tmp_path_factory.mktemp("wheel") / "packages")


@pytest.fixture(scope="session")
def installed(packages, patience):
    """The environment in which this Python imports the wheel, and not the checkout."""
    env = {"PYTHONPATH": f"{packages}{os.pathsep}{patience}", "PYTHONDONTWRITEBYTECODE": ""}
    where = "import board_arcade; print(board_arcade.__file__)"
    assert run(sys.executable, "-c", where, cwd=packages.parent, **env).startswith(str(packages))
    return env


@pytest.fixture(scope="session")
def ready_made_site(wheel, patience, tmp_path_factory):
    """`board-arcade serve` in an environment that holds only the wheel and what it asks for."""
    folder = tmp_path_factory.mktemp("plain")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    link_dependencies(wheel, *folder.glob("venv/lib/*/site-packages"))
    install = ["install", "--no-index", "--no-compile", wheel]
    run(*PIP, "--python", "venv", *install, cwd=folder, PYTHONPATH="")
    port = free_port()
    command = [folder / "venv/bin/board-arcade", "serve", "--port", str(port)]
    env = {"PYTHONPATH": str(patience), "ARCADE_DATA_DIR": "", "ARCADE_BOT_DELAY": "0"}
    with serving(command, port, folder, **env) as server:
        said = wait_until(lambda: re.search(r"Password: (\S+)\n", server.output()))
        server.password = said[1]
        yield server

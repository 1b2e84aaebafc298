"""Runs programs outside the checkout."""

import os
import subprocess
import sys
from contextlib import contextmanager
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from tests.support.servers import Process

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]

# For the files whose tests need the wheel, which is then built and installed only once.
shares_the_wheel = pytest.mark.xdist_group("wheel")


def run(*command, cwd, **env):
    inherited = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    done = subprocess.run(
        command, cwd=cwd, env={**inherited, **env}, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_alone(source, folder):
    """Install without dependencies. On PYTHONPATH, the folder then hides the editable checkout."""
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    run(*PIP, "install", *options, "--target", folder, source, cwd=folder.parent)
    return folder


def link_dependencies(wheel, site_packages):
    """Lend another environment what the wheel asks for. That needs no download and no compiling."""
    (package,) = metadata.distributions(path=[str(wheel)])
    wanted, seen = _requirements(package, ()), set()
    while wanted:
        requirement = wanted.pop()
        if requirement in seen:
            continue
        seen.add(requirement)
        package = metadata.distribution(requirement.name)
        wanted += _requirements(package, requirement.extras)
        for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            if not (link := site_packages / name).exists():
                link.symlink_to(package.locate_file(name))


def _requirements(package, extras):
    return [
        each
        for each in map(Requirement, package.requires or ())
        if not each.marker or any(each.marker.evaluate({"extra": name}) for name in ("", *extras))
    ]


@contextmanager
def serving(command, port, cwd, **env):
    with Process(command, port, env, cwd) as server:
        yield server
        assert "Traceback" not in server.output(), server.output()

"""Runs programs outside the checkout, and listens to the pages that they serve."""

import os
import subprocess
import sys
from contextlib import contextmanager
from importlib import metadata

import pytest
from packaging.requirements import Requirement

from tests.support.servers import Process, wait_until

PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]

# For the files whose tests need the wheel, which is then built and installed only once.
shares_the_wheel = pytest.mark.xdist_group("wheel")

EVENTS = ["ready", "started", "your-turn", "finished", "sign-in-wanted"]
_LISTEN = f"""
    window.heard = [];
    window.violations = [];
    for (const name of {EVENTS}) {{
        document.addEventListener(`board-arcade:${{name}}`, (event) => {{
            heard.push({{ name, ...event.detail }});
        }});
    }}
    document.addEventListener("securitypolicyviolation", (event) => {{
        violations.push(`${{event.violatedDirective}} ${{event.blockedURI}}`);
    }});
"""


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


def listen(page):
    """From the next load on, note the page's events and CSP violations."""
    page.add_init_script(_LISTEN)
    return page


def heard(page, name, listing=None):
    """Waits for the event, and returns each of its kind so far."""

    def events():
        named = [each for each in page.evaluate("heard") if each["name"] == name]
        return [each for each in named if listing in (None, each["listing"])]

    return wait_until(events, seconds=60)


def story(page, listing):
    """The names of a game's events, with repeats in a row told once."""
    names = [each["name"] for each in page.evaluate("heard") if each["listing"] == listing]
    return [name for name, before in zip(names, [None, *names], strict=False) if name != before]

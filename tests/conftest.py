import logging
import math
import os

import pytest

from arcade.languages.memory import memory
from arcade.languages.models import Offer
from board_arcade import timing
from board_arcade.engine import guard
from board_arcade.storage import replays, uptime
from board_arcade.web import drawings, outages

pytest.register_assert_rewrite("tests.support")
pytest_plugins = [
    "tests.support.days",
    "tests.support.needs",
    "tests.support.smtp",
    "tests.support.staff",
]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ARCADE_TESTS_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skips are not allowed here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def patience_with_bots(monkeypatch):
    """Bots think in real time, which a busy machine must not cut short."""
    for name in ("BOT_LIMIT", "BOT_TURN", "HURRY"):
        monkeypatch.setattr(timing, name, 3600)


@pytest.fixture(autouse=True)
def nothing_kept():
    """Tests change a game's code, which never happens in a running site."""
    replays.forget_all()
    drawings.forget_all()


@pytest.fixture(autouse=True)
def every_language_on_offer():
    """The site asks for the offer every few seconds, which would upset a count of queries."""
    memory.offer, memory.fresh_until = Offer(), math.inf


@pytest.fixture(autouse=True)
def no_earlier_trouble():
    """The start of this process, and another test's outage, are no news to this test's site."""
    uptime.forget_all()
    outages.is_serving.set()
    outages.unrecorded.clear()


@pytest.fixture(autouse=True)
def no_hidden_faults():
    """The guard hides bugs of ours too. A test that expects a fault calls `logged_faults`."""
    guard.reported.clear()
    yield
    assert not guard.reported


@pytest.fixture
def logged_faults(caplog):
    """Takes the errors out of the log, and gives their types."""

    def logged_faults():
        errors = [each for each in caplog.records if each.levelno >= logging.ERROR]
        guard.reported.clear()
        caplog.clear()
        return [each.exc_info and each.exc_info[0] for each in errors]

    return logged_faults

"""A table is abandoned by one rule, whether it is asked in SQL or of the match itself."""

import time

import pytest
from django.db.models import F

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import commands, deadlines
from board_arcade.matches.state import Ending, Stage
from board_arcade.operations.tidying import tidy
from board_arcade.storage import presence, queries, reading, store
from board_arcade.storage.models import LogEntry
from tests.support.deciding import DAY
from tests.support.staging import Guest, stage

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana():
    return Guest("Ana")


@pytest.fixture
def ben():
    return Guest("Ben")


def reload(match):
    return reading.load(match.header.code)


def eight_days_old(match):
    LogEntry.objects.update(at=F("at") - 8 * DAY)
    return reload(match)


def test_a_command_does_not_revive_a_table_after_seven_idle_days(ana, ben):
    match = eight_days_old(stage("ludo", [ana, ben]))
    assert not queries.unfinished_tables(ana.players)
    with pytest.raises(Refused, match="game_over"):
        store.run(match, commands.Roll(0), ana.players)
    assert reload(match).ending is Ending.ABANDONED


def test_a_recent_visit_keeps_an_old_table_going(ana, ben):
    match = eight_days_old(stage("ludo", [ana, ben]))
    presence.arrive(match.header.id, ben.players, "worker", -DAY)
    assert queries.unfinished_tables(ana.players).get().pk == match.header.id
    assert store.run(match, commands.Roll(0), ana.players).stage is Stage.PLAYING


@pytest.mark.parametrize("start", [False, True], ids=["lobby", "playing"])
@pytest.mark.parametrize(
    ("lately", "is_abandoned"),
    [
        ("nothing", True),
        ("a watcher visited", True),
        ("a stranger visited", True),
        ("a player visited", False),
        ("the match moved on", False),
    ],
)
def test_lists_tidying_and_visits_agree(ana, ben, start, lately, is_abandoned):
    match, watcher = stage("ludo", [ana, ben], seats=2, start=start), Guest()
    match = store.run(match, commands.Join(watcher.player, "Wes"), watcher.players)
    joined = match.version
    if lately == "the match moved on":
        store.run(match, commands.Roll(0) if start else commands.Start(), ana.players)
    LogEntry.objects.filter(number__lt=joined).update(at=F("at") - 8 * DAY)
    visitors = {
        "a watcher visited": watcher,
        "a stranger visited": Guest(),
        "a player visited": ben,
    }
    if lately in visitors:
        presence.arrive(match.header.id, visitors[lately].players, "worker", -DAY)

    leases = presence.read([match.header.id])[match.header.id]
    assert deadlines.is_abandoned(reload(match), leases, time.time()) == is_abandoned
    assert queries.unfinished_tables(ana.players).exists() != is_abandoned
    assert tidy().abandoned == is_abandoned

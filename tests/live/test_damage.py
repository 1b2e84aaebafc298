"""A table whose log does not replay is marked, told of and ended, and nothing of it is deleted."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from board_arcade import timing
from board_arcade.matches import deadlines
from board_arcade.matches.commands import Stop
from board_arcade.models import LogEntry, Participant, Player, Table
from board_arcade.operations.tidying import tidy
from board_arcade.results import finished_matches
from board_arcade.storage import reading, store
from board_arcade.storage.damage import Damaged
from tests.support.cataloguing import MATCHES
from tests.support.framing import config_in
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import client_of, path_of, post_json

TOLD = "record is damaged"
DAMAGE = {
    "unknown kind": lambda rolls: rolls.filter(pk=rolls[1].pk).update(kind="warp"),
    "face 9": lambda rolls: rolls.filter(pk=rolls[1].pk).update(data={"face": 9}),
    "wrong shape": lambda rolls: rolls.filter(pk=rolls[1].pk).update(data=[]),
    "missing roll": lambda rolls: rolls[1].delete(),
    # The rest would replay without it.
    "missing seed": lambda rolls: rolls[0].table.log.filter(kind="seed").delete(),
    "unknown sitter": lambda rolls: change(rolls, "seat", seats=[99, -1, -1, -1]),
    "unknown opener": lambda rolls: change(rolls, "opener", person=99),
    "unknown pace": lambda rolls: change(rolls, "configure", house={"pace": "warp"}),
    "missing start": lambda rolls: rolls[0].table.log.filter(number=1).delete(),
    "missing log": lambda rolls: rolls[0].table.log.all().delete(),
}


def change(rolls, kind, **data):
    entry = rolls[0].table.log.get(kind=kind)
    entry.data.update(data)
    entry.save()


def log_of(match):
    return LogEntry.objects.filter(table=match.header.id).order_by("number")


def row_of(match):
    return Table.objects.get(pk=match.header.id)


def damaged(guests, how="face 9"):
    match = stage(
        "ludo", guests, until=lambda match: match.actions >= 6 and not match.position.turn
    )
    DAMAGE[how](log_of(match).filter(kind="roll"))
    return match


@pytest.mark.parametrize("how", list(DAMAGE)[:-1])
def test_its_player_is_told_and_can_start_another_game(worker, clock, logged_faults, how):
    ana = Guest()
    match, client = damaged([ana], how), client_of(ana)
    rows = list(log_of(match).values())
    assert worker.enter(match, ana).close_code() == 4410
    page = client.get(path_of(match))
    assert (page.status_code, TOLD in page.text, "/games/ludo/" in page.text) == (200, True, True)
    assert post_json(client, match, do="poll").json()["refused"]["code"] == "damaged"
    assert match.header.code not in client.get("/").text

    game = client.get("/games/ludo/")
    assert "Your earlier game has a fault" in game.text
    clock.advance(1)
    client.post(config_in(game)["urls"]["act"])
    assert config_in(client.get("/games/ludo/"))["code"] != match.header.code
    store.run(reading.load(config_in(client.get("/games/ludo/"))["code"]), Stop())
    assert "Your earlier game" not in client.get("/games/ludo/").text
    assert row_of(match).damage.startswith("Entry ")
    assert list(log_of(match).values()) == rows
    assert len(logged_faults()) == 1


def test_a_lost_ending_is_damage_too(db, logged_faults):
    match = stage("snakes-and-ladders", [Guest()], seats=2, until=is_over)
    log_of(match).filter(number__gte=match.version - 1).delete()
    with pytest.raises(Damaged):
        stored(match)
    assert row_of(match).damage == f"Entry {match.version - 1} is missing."
    assert len(logged_faults()) == 1


@pytest.mark.parametrize("where", ["ahead of the worker", "behind it"])
def test_open_sockets_are_closed_and_other_tables_play_on(worker, clock, logged_faults, where):
    guests = [Guest(), Guest()]
    match, healthy = stage("ludo", guests), stage("ludo", guests)
    tabs = [worker.sit(each, guest) for each in (match, healthy) for guest in guests]
    if where == "behind it":
        log_of(match).filter(number=2).delete()
        client_of().get(path_of(match))
    else:
        LogEntry.objects.create(table=row_of(match), number=99, kind="wake", data={}, at=0)
    clock.advance(timing.HEARTBEAT)
    assert [tab.close_code() for tab in tabs] == [4410, 4410, None, None]
    tabs[2].send(do="roll", after=0)
    assert tabs[3].expect(after=1)["die"]["seat"] == 0
    assert len(logged_faults()) == 1


@pytest.mark.parametrize("how", ["unknown kind", "missing log"])
def test_the_admin_finds_it_reads_its_log_and_ends_it(db, moderator, logged_faults, how):
    match = damaged([Guest("Rudeword")], how)
    stage("ludo", [Guest()])
    rows, page = list(log_of(match).values()), f"{MATCHES}{match.header.id}/"
    shown = moderator.get(page + "change/").text
    assert row_of(match).damage.split(":")[0] in shown
    assert ("<td>warp</td>" in shown) == (how == "unknown kind")
    assert match.header.secret.hex() not in shown
    found = moderator.get(MATCHES, {"state": "damaged"}).context["cl"].result_list
    assert [table.pk for table in found] == [match.header.id]

    moderator.post(page + "moderate/", {"blank": match.seats[0]})
    moderator.post(page + "moderate/", {"confirmed": "on"})
    (result,) = finished_matches()
    assert (result.ending, result.seats[0].name) == ("stopped", "")
    assert list(log_of(match).values())[:-1] == rows
    assert len(logged_faults()) == 1


def test_tidying_ends_it_when_abandoned_and_removes_it_when_old(db, logged_faults):
    match = damaged([Guest()])
    assert (tidy().abandoned, row_of(match).ending) == (0, "")
    log_of(match).update(at=F("at") - deadlines.ABANDON_AFTER - 1)
    assert (tidy().abandoned, row_of(match).ending) == (1, "abandoned")
    assert tidy().matches == 0
    Table.objects.update(ended_at=timezone.now() - timedelta(days=91))
    assert tidy().matches == 1
    assert len(logged_faults()) == 1


def test_a_mended_log_clears_the_mark(db, logged_faults):
    ana = Guest()
    match = stage("ludo", [ana])
    log_of(match).filter(number=2).update(kind="jion")
    with pytest.raises(Damaged):
        reading.load(match.header.code)
    log_of(match).filter(number=2).update(kind="join")
    tidy()
    assert match.header.code in client_of(ana).get("/").text
    assert len(logged_faults()) == 1


def test_its_player_can_still_be_erased(db, logged_faults):
    damaged([Guest("Ana")])
    Player.objects.all().delete()
    assert not Participant.objects.exists()
    assert len(logged_faults()) == 1

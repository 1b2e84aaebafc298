import time

import pytest

from board_arcade.display.naming import seat_name
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import commands
from board_arcade.matches.decide import decide
from board_arcade.models import Player
from board_arcade.storage import notices, presence, queries, reading, store
from board_arcade.storage.models import LogEntry, Participant, Table
from tests.support.cataloguing import SLUGS
from tests.support.staging import Guest, is_over, stage

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana():
    return Guest("Ana")


@pytest.fixture
def ben():
    return Guest("Ben")


def reload(match):
    return reading.load(match.header.code)


def people(match):
    rows = Participant.objects.filter(table=match.header.id).order_by("number")
    return list(rows.values_list("name", "seat"))


def rematch(match):
    return commands.Rematch(match.header.for_new_table())


@pytest.mark.parametrize("slug", SLUGS)
def test_a_stored_log_replays_to_the_same_match(slug, ana, ben):
    match = stage(slug, [ana, ben], seats=2, until=is_over)
    assert reload(match) == match


def test_the_second_writer_loses_and_its_whole_batch_is_undone(ana, ben):
    raced, other = stage("ludo", [ana, ben]), stage("ludo", [ana, ben])
    won = store.run(raced, commands.Roll(0), ana.players)
    late = [decide(each, commands.Leave(), ana.players, time.time()) for each in (other, raced)]
    with pytest.raises(store.Conflict):
        store.append(late)
    assert (reload(raced), reload(other)) == (won, other)
    assert people(other) == [("Ana", 0), ("Ben", 1)]


def test_a_roll_that_loses_a_race_is_stale(ana, ben):
    match = stage("ludo", [ana, ben])
    store.run(match, commands.Roll(0), ana.players)
    with pytest.raises(Refused, match="stale"):
        store.run(match, commands.Roll(0), ana.players)
    assert reload(match).actions == 1


def test_other_commands_retry_on_the_new_state(ana, ben):
    room, cat = stage("ludo", [ana], solo=False, start=False), Guest()
    store.run(room, commands.Join(ben.player, "Ben"), ben.players)
    after = store.run(room, commands.Join(cat.player, "Cat"), cat.players)
    assert after == reload(room)
    assert people(room) == [("Ana", 0), ("Ben", 1), ("Cat", 2)]


def test_racing_rematches_open_one_table(ana, ben):
    match = stage("snakes-and-ladders", [ana, ben], until=is_over)
    store.run(match, rematch(match), ana.players)
    first, second = (store.run(match, rematch(match), ben.players) for _ in range(2))
    assert first.sequel == second.sequel
    assert Table.objects.count() == 2
    assert people(reading.load(first.sequel)) == people(match)


def test_a_change_is_announced_only_on_commit(ana, monkeypatch, django_capture_on_commit_callbacks):
    heard = []
    monkeypatch.setattr(notices, "local_listeners", [heard.extend])
    with django_capture_on_commit_callbacks(execute=True):
        match = store.run(stage("ludo", [ana]), commands.Roll(0), ana.players)
        assert heard == []
    assert heard == [(match.header.id, match.version)]
    assert reading.versions([match.header.id, 1]) == dict(heard)


def test_the_rows_follow_the_log(ana, ben):
    match = stage("ludo", [ana, ben], start=False)
    second = match.seats[1]
    for guest, command in [
        (ben, commands.Sit(second, 3)),
        (ben, commands.Rename(second, "Benito")),
        (ana, commands.Configure({"quick": True}, 3, 0, True)),
    ]:
        match = store.run(match, command, guest.players)
    row = Table.objects.get()
    assert (row.stage, row.seats, row.free_seats, row.listed) == ("lobby", 3, 1, True)
    assert (row.options["quick"], row.started_at) == (True, None)
    assert people(match) == [("Ana", 0), ("Benito", 1)]

    match = store.run(match, commands.Leave(), ben.players)
    for command in (commands.Start(), commands.Seed("")):
        match = store.run(match, command, ana.players)
    row.refresh_from_db()
    assert (row.stage, row.free_seats, people(match)) == ("playing", 0, [("Ana", 0)])

    store.run(match, commands.Leave(), ana.players)
    row.refresh_from_db()
    assert (row.stage, row.ending, row.winners) == ("over", "abandoned", [])
    assert row.opened_at <= row.started_at <= row.ended_at


def test_a_won_match_records_its_winners(ana):
    match = stage("snakes-and-ladders", [ana], until=is_over)
    assert Table.objects.values_list("ending", "winners").get() == (
        "won",
        [*match.position.winners],
    )


def test_deleting_a_user_erases_the_name_and_leaves_the_match(ana, ben, django_user_model):
    user = django_user_model.objects.create_user("ben")
    Player.objects.filter(pk=ben.player).update(user=user)
    cached = stage("snakes-and-ladders", [ana, ben], until=is_over)
    user.delete()

    match = reload(cached)
    assert (match.position, seat_name(match, 1)) == (cached.position, "Orange")
    assert "Ben" not in str(list(LogEntry.objects.values()))
    store.run(cached, rematch(cached), ben.players)
    sequel = reading.load(store.run(cached, rematch(cached), ana.players).sequel)
    assert people(sequel) == [("Ana", 0)]


def test_a_table_of_an_uninstalled_game_is_missing(ana, settings):
    match = stage("ludo", [ana])
    settings.BOARD_ARCADE = {"GAMES": ["board_arcade.snakes.game.Snakes"]}
    with pytest.raises(reading.NoSuchTable):
        reload(match)
    assert not queries.tables_of(ana.players)


def test_the_longest_lease_counts_and_an_arrival_sees_those_before_it(ana):
    table = stage("ludo", [ana]).header.id
    assert presence.arrive(table, ana.players, "one", 100) == {}
    before = presence.arrive(table, ana.players, "two", 0)
    assert presence.read([table])[table] == before
    presence.extend([presence.lease_key(table, ana.player, "one")], 0)
    assert presence.read([table])[table][ana.player] <= time.time() < before[ana.player]


@pytest.mark.parametrize("column", ["log_format", "rules_version"])
def test_a_match_from_a_newer_version_is_not_misread(column):
    code = stage("ludo", [Guest()]).header.code
    assert Table.objects.values_list(column, flat=True).get() == 1
    Table.objects.update(**{column: 2})
    with pytest.raises(reading.NoSuchTable):
        reading.load(code)

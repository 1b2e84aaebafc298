"""A request goes on from this process's last replay, and still sees just what is stored."""

import time

import pytest
from django.db import transaction

from board_arcade import timing
from board_arcade.matches import commands
from board_arcade.matches.decide import decide
from board_arcade.matches.state import TableSettings
from board_arcade.models import LogEntry, Player, Table
from board_arcade.operations import moderating
from board_arcade.storage import reading, replays, store
from board_arcade.storage.damage import Damaged
from tests.support.staging import Guest, awaits_roll, stage, stored
from tests.support.visiting import client_of, path_of, post_json

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana():
    return Guest("Anastasia")


@pytest.fixture
def match(ana):
    """It has been replayed once."""
    guests = [ana, Guest("Bo")]
    return stored(stage("ludo", guests, until=lambda m: m.actions > 50 and awaits_roll(m)))


@pytest.fixture
def applied(monkeypatch):
    numbers, apply = [], reading.apply
    monkeypatch.setattr(reading, "apply", lambda m, x: numbers.append(x.number) or apply(m, x))
    return numbers


def as_another_worker(match, command, guest):
    """Writes the rows, and leaves this process's memory alone."""
    store.append([decide(match, command, guest.players, match.updated_at + 1)])


def from_scratch(match):
    return reading.history(match.header.code)[-1]


def test_only_what_another_worker_has_added_is_replayed(match, ana, applied):
    as_another_worker(match, commands.Roll(match.actions), ana)
    latest = stored(match)
    assert applied == [match.version + 1]
    assert latest == from_scratch(match)


def test_pages_polls_and_lists_replay_nothing_again(match, ana, applied):
    client = client_of(ana)
    for path in (path_of(match), path_of(match, "part"), "/", "/your-games/"):
        assert "Bo" in client.get(path).text
    assert post_json(client, match, do="poll").status_code == 200
    assert applied == []


@pytest.mark.parametrize("how", ["blanked", "deleted"])
def test_an_erased_name_is_neither_shown_nor_kept(match, ana, how):
    assert "Anastasia" in client_of().get(path_of(match)).text
    kept = replays.find(match.header.id)
    if how == "blanked":
        moderating.blank_name(Table.objects.get(), match.seats[0])
    else:
        Player.objects.filter(pk=ana.player).delete()
    # As on a worker that had no part in the erasing.
    replays.keep(*kept)
    poll = post_json(client_of(), match, do="poll", version=1, seen=match.actions - 8)
    assert len(poll.json()["update"]["plays"]) == 8
    assert "Anastasia" not in client_of().get(path_of(match)).text + poll.text
    assert "Anastasia" not in repr(kept) + repr(replays.find(match.header.id))


def test_a_poll_with_no_news_only_says_when_to_ask_again(ana):
    match = stage("ludo", [ana, Guest()], table_settings=TableSettings(clock=30))
    client = client_of(ana)
    version = post_json(client, match, do="poll").json()["update"]["version"]
    answer = post_json(client, match, do="poll", version=version, seen=0).json()
    assert (answer["update"], answer["people"]) == (None, [match.seats[0]])
    assert 0 < answer["due"] <= 30


def test_the_end_of_a_live_match_is_kept_without_its_names(match, ana, applied):
    ending = decide(match, commands.Stop(), frozenset(), match.updated_at + 1)
    store.append([ending])
    replays.keep(ending.match, ending.entries, time.monotonic())
    assert "Anastasia" not in repr(replays.find(match.header.id))
    assert (stored(match), applied) == (ending.match, [])


def test_what_was_rolled_back_is_forgotten(match, ana):
    with transaction.atomic():
        as_another_worker(match, commands.Roll(match.actions), ana)
        assert stored(match).actions == match.actions + 1
        transaction.set_rollback(True)
    as_another_worker(match, commands.React("hello"), ana)
    assert (stored(match), stored(match).actions) == (from_scratch(match), match.actions)


def test_a_changed_or_deleted_row_is_seen(match):
    Table.objects.update(title="Changed")
    assert stored(match).header.title == "Changed"
    Table.objects.all().delete()
    with pytest.raises(reading.NoSuchTable):
        stored(match)


@pytest.mark.parametrize("found_by", ["time", "another worker"])
def test_damage_far_back_is_found(match, monkeypatch, logged_faults, found_by):
    LogEntry.objects.filter(number=20).update(kind="warp")
    if found_by == "time":
        monkeypatch.setattr(timing, "REPLAY", 0)
    else:
        with pytest.raises(Damaged):
            from_scratch(match)
    with pytest.raises(Damaged):
        stored(match)
    assert logged_faults() == [KeyError]


def test_only_so_much_is_kept(match, monkeypatch):
    monkeypatch.setattr(replays, "MOST_TABLES", 2)
    second, _, third = (
        stored(each) for each in (stage("ludo", [Guest()]), match, stage("ludo", [Guest()]))
    )
    assert [bool(replays.find(x.header.id)) for x in (match, second, third)] == [True, False, True]

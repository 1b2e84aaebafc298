"""One table whose players are on different workers."""

import time

import pytest
from django.contrib.auth.models import User
from django.db import connection
from redis import Redis

from board_arcade.matches import clocks
from board_arcade.matches.state import TableSettings
from board_arcade.storage import log, reading
from board_arcade.storage.models import Lease
from board_arcade.storage.notices import GROUP
from tests.support.cluster_fixtures import both_ways_round
from tests.support.servers import wait_until
from tests.support.sockets import post_command, request
from tests.support.staging import Guest, stage, stored
from tests.support.timing import PATIENT, set_times

pytestmark = [pytest.mark.smoke, pytest.mark.xdist_group("cluster")]

SNAKES = "snakes-and-ladders"


def entries(match, kind):
    return [entry for entry in log.entries_after(match.header.id, 0) if entry.kind == kind]


def output_of(cluster):
    return "".join(worker.output() for worker in cluster.workers)


def set_everywhere(cluster, **seconds):
    for worker in cluster.workers:
        set_times(worker, **seconds)


def start_apart(cluster, sit, match, guests):
    """Starts the match once each worker has a player's tab, and returns the tabs."""
    tabs = [sit(w, match, guest) for w, guest in zip(cluster.workers, guests, strict=True)]
    tabs[0].send(do="start")
    for tab in tabs:
        tab.send(do="seed", seed="")
    return tabs


def test_workers_that_start_together_set_up_an_empty_database_once(cluster):
    assert connection.vendor == "postgresql"
    assert (
        User.objects.filter(is_superuser=True).count() == output_of(cluster).count("Password:") == 1
    )
    for worker in cluster.workers:
        assert request(worker, "/health/").text == '{"database": "ok", "redis": "ok"}'
        assert "Parchís" in request(worker, "/").text


def test_bots_act_once_and_each_signal_is_sent_once(cluster, sit):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, seats=4, start=False)
    set_everywhere(cluster, **PATIENT)
    tabs = start_apart(cluster, sit, match, guests)
    # From here on, only their leases tell each worker that the other's player is present.
    set_everywhere(cluster, GRACE=0)

    sent = set()

    def play():
        last = [[m for m in tab.messages if m["type"] == "state"][-1] for tab in tabs]
        for seat, state in enumerate(last):
            # As in a browser, the first roll waits for the other player's seed.
            is_due = state["stage"] == "playing" and state["awaits"] and state["turn"] == seat
            if is_due and state["after"] not in sent:
                sent.add(state["after"])
                tabs[seat].send(do="roll", after=state["after"])
        return all(state["stage"] == "over" for state in last) and last

    last = wait_until(play, seconds=180)
    final = stored(match)
    assert [state["version"] for state in last] == [final.version] * 2
    assert final.tallies[0].dice + final.tallies[1].dice == len(sent)
    assert len(entries(match, "begin")) == len(entries(match, "end")) == 1
    assert entries(match, "away") == []
    for signal in ("started", "finished"):
        line = f"{signal} {match.header.public_id}"
        wait_until(lambda line=line: line in output_of(cluster))
        assert output_of(cluster).count(line) == 1


def test_a_clock_that_both_workers_watch_runs_out_once(cluster, sit):
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, seats=2, table_settings=TableSettings(clock=1), start=False)
    _, tab = start_apart(cluster, sit, match, guests)
    wait_until(lambda: len(entries(match, "timeout")) >= 2)
    assert tab.settle()["after"] >= 1

    states = list(reading.history(match.header.code))
    first, second = entries(match, "timeout")[:2]
    assert first.data != second.data
    for timeout in (first, second):
        assert timeout.at >= clocks.running(states[timeout.number - 2]).runs_out_at


def test_a_player_is_away_once_and_only_after_leaving_every_worker(cluster, sit):
    one, two = cluster.workers
    ana, ben = guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, seats=2)
    set_everywhere(cluster, **PATIENT)
    bens = [sit(worker, match, ben) for worker in (one, two)]
    anas = [sit(worker, match, ana) for worker in (one, two)]
    watchers = [sit(worker, match) for worker in (one, two)]
    # Everyone holds an endless lease by now, so only a tab that closes can lose one.
    set_everywhere(cluster, GRACE=0)
    # Ben's lease on one worker runs out before either of Ana's.
    bens[0].close()
    leases = Lease.objects.filter(player=ben.player)
    wait_until(lambda: leases.filter(until__lte=time.time()).exists())
    for tab in anas:
        tab.close()

    for watcher in watchers:
        assert watcher.expect(no_clock="Teal is away, and the turn waits.")["after"] == 0
    assert [entry.data["person"] for entry in entries(match, "away")] == [match.seats[0]]
    sit(one, match, ana)
    wait_until(lambda: entries(match, "back"))
    assert len(entries(match, "back")) == 1


@both_ways_round
def test_a_form_post_reaches_sockets_on_the_other_worker_through_redis(cluster, sit):
    one, two = cluster.workers
    guests = [Guest(), Guest()]
    match = stage(SNAKES, guests, seats=2)
    watcher = sit(two, match)
    with Redis.from_url(cluster.redis.url) as redis, redis.pubsub() as listener:
        group = f"asgi__group__{GROUP}"
        wait_until(lambda: redis.pubsub_numsub(group)[0][1])
        listener.subscribe(group)
        wait_until(listener.get_message)
        assert post_command(one, match, guests[0], do="roll", after=0)[0] == 200
        assert watcher.expect(after=1)["die"]["face"] == stored(match).last_roll.faces[0]
        table = match.header.id.to_bytes(8)
        wait_until(lambda: table in (listener.get_message() or {}).get("data", b""))


@both_ways_round
def test_text_that_postgresql_cannot_hold_is_no_error(cluster):
    guest = Guest()
    match = stage(SNAKES, [guest], solo=False, start=False)
    for path in ("/?q=%00", "/?category=%00", "/join/?code=%00", "/tables/%00/"):
        assert request(cluster.workers[0], path).status in (200, 400, 404)
    answer = post_command(cluster.workers[0], match, guest, do="join", another="on", name="a\0b")
    assert answer[1]["refused"]["code"] == "name_unprintable"

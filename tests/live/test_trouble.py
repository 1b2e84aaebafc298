"""The site's own trouble, as workers meet it."""

import pytest
from django.core.management import call_command

from board_arcade.hosting import open_table
from board_arcade.matches.state import TableSettings
from board_arcade.models import LogEntry, Pulse
from board_arcade.storage import log
from board_arcade.web import outages
from tests.support.hosting import FOUR, match_of, result_of
from tests.support.staging import Account, Guest, stage, stored


@pytest.fixture
def guests(new_worker):
    return [Guest("Ana"), Guest("Ben")]


@pytest.fixture
def match(guests):
    """Ana is on turn, with 30 seconds."""
    return stage("snakes-and-ladders", guests, seats=2, table_settings=TableSettings(clock=30))


def timeouts(match):
    return [each.at for each in log.entries_after(match.header.id, 0) if each.kind == "timeout"]


def test_with_two_healthy_workers_time_runs_out_within_moments(new_worker, clock, match, guests):
    for guest in guests:
        new_worker().sit(match, guest)
    clock.advance(32)
    (at,) = timeouts(match)
    assert 30 <= at - match.waiting_since <= 31.5


@pytest.mark.parametrize("seconds", [1, 6, 40, 4000])
def test_a_restart_late_in_a_turn_starts_it_afresh(new_worker, clock, match, guests, seconds):
    old = new_worker()
    for guest in guests:
        old.sit(match, guest)
    clock.advance(29.5)
    old.kill()
    clock.advance(seconds)
    new = new_worker()
    ben = new.sit(match, guests[1])
    clock.advance(29)
    assert timeouts(match) == []
    new.sit(match, guests[0]).send(do="roll", after=0)
    assert ben.expect(after=1)["log"][-1]["text"].startswith("Ana rolled")


def test_a_page_that_returns_after_the_restart_is_shown_a_whole_turn(new_worker, clock):
    accounts, old = [Account(), Account()], new_worker()
    table = open_table(FOUR, [each.user for each in accounts], rated=True)
    for account in accounts:
        old.sit(match_of(table), account)
    clock.advance(12)
    old.kill()
    clock.advance(13)
    (new := new_worker()).connect(match_of(table))
    clock.advance(2)
    phases = new.sit(match_of(table), accounts[1]).settle()["clock"]
    assert [phase["until"] for phase in phases] == [30, 150]


def test_the_death_of_the_other_worker_costs_its_player_nothing(new_worker, clock, match, guests):
    doomed = new_worker()
    doomed.sit(match, guests[0])
    new_worker().sit(match, guests[1])
    clock.advance(29.9)
    doomed.kill()
    clock.advance(30)
    assert timeouts(match) == []
    clock.advance(6)
    assert (len(timeouts(match)), Pulse.objects.count()) == (1, 1)


@pytest.mark.parametrize(
    "writes", ["INSERT ON board_arcade_logentry", "UPDATE ON board_arcade_pulse"]
)
def test_time_in_which_writes_fail_is_not_charged(worker, clock, failing, match, guests, writes):
    for guest in guests:
        worker.sit(match, guest)
    clock.advance(28)
    with failing(writes):
        clock.advance(45)
    clock.advance(29)
    assert timeouts(match) == []
    clock.advance(6)
    assert len(timeouts(match)) == 1


def test_arcade_due_forfeits_nobody_while_the_web_server_is_down(new_worker, clock):
    accounts, worker = [Account(), Account()], new_worker()
    table = open_table(FOUR, [each.user for each in accounts], rated=True)
    for account in accounts:
        worker.sit(match_of(table), account)
    worker.kill()
    outages.is_serving.clear()
    for _ in range(30):
        clock.advance(60)
        call_command("arcade_due", verbosity=0)
    new_worker().sit(match_of(table))
    clock.advance(419)
    assert not result_of(table).ending
    clock.advance(2)
    assert result_of(table).ending == "won"


def test_tables_go_on_when_the_clock_is_set_back_an_hour(worker, clock, match, guests):
    _, ben = (worker.sit(match, guest) for guest in guests)
    clock.advance(5)
    clock.epoch -= 3600
    clock.advance(2)
    assert ben.settle()["clock"][0]["until"] == pytest.approx(30, abs=1)
    clock.advance(31)
    assert stored(match).actions == 1


def test_a_worker_lets_go_of_a_match_that_a_backup_has_less_of(worker, clock, match, guests):
    ana = worker.sit(match, guests[0])
    ana.send(do="roll", after=0)
    ana.expect(after=1)
    LogEntry.objects.filter(table=match.header.id, number__gt=match.version).delete()
    Pulse.objects.update(at=clock.time() - 60)
    clock.advance(1)
    assert ana.close_code() == 4410
    assert worker.sit(match, guests[0]).settle()["after"] == 0

"""The site's own trouble, on a site with no worker, where only requests and `arcade_due` run."""

import pytest
from django.core.management import call_command
from django.db import OperationalError, connection

from board_arcade.database import Locked
from board_arcade.hosting import open_table
from board_arcade.matches.state import TableSettings
from board_arcade.models import Pulse, Table
from board_arcade.web import outages
from tests.support.deciding import DAY
from tests.support.hosting import (
    FOUR,
    arrive,
    be_down,
    begun,
    do,
    each_acts,
    figures,
    in_minutes,
    match_of,
    result_of,
    signed_in,
)
from tests.support.staging import Guest, stage, stored
from tests.support.visiting import client_of, post_json

pytestmark = pytest.mark.django_db


def run_for(monkeypatch, minutes):
    for _ in range(minutes):
        be_down(monkeypatch, 60)
        call_command("arcade_due", verbosity=0)


@pytest.fixture(autouse=True)
def has_been_up(db):
    call_command("arcade_due", verbosity=0)


@pytest.fixture
def rated(ana, ben):
    """Ana is on turn."""
    return each_acts(begun(ana, ben, rated=True))


def full_disk(run, sql, *args):
    if sql.startswith("INSERT") and "logentry" in sql:
        raise OperationalError("database or disk is full")
    return run(sql, *args)


def test_a_rated_match_that_nobody_visits_is_settled(rated, monkeypatch):
    run_for(monkeypatch, 2)
    assert not result_of(rated).ending
    run_for(monkeypatch, 1)
    assert figures(result_of(rated), "place", "quit") == [(2, True), (1, False)]
    assert (result_of(rated).rated, Table.objects.get().due_at) == (True, None)


def test_so_is_one_in_which_bots_have_to_move_for_those_who_forfeit(ana, ben, cat, monkeypatch):
    table = each_acts(begun(ana, ben, cat, listing="ludo", rated=True))
    run_for(monkeypatch, 8)
    assert sorted(figures(result_of(table), "place", "quit")) == [(1, False), (2, True), (3, True)]


def test_a_move_that_comes_after_the_reserve_is_gone_is_too_late(rated, ana, monkeypatch):
    run_for(monkeypatch, 2)
    be_down(monkeypatch, 31)
    assert do(ana, rated, "move", after=2, action="drop 2").json()["refused"]
    assert figures(result_of(rated), "quit") == [(True,), (False,)]


@pytest.mark.parametrize("seconds", [200, 3600, 3 * DAY])
def test_nobody_loses_a_rated_match_to_an_outage(rated, ana, ben, seconds, monkeypatch):
    be_down(monkeypatch, seconds)
    assert do(ana, rated, "move", after=2, action="drop 2").status_code == 200
    run_for(monkeypatch, 4)
    assert do(ben, rated, "move", after=3, action="drop 2").status_code == 200
    assert [person.overtime for person in match_of(rated).seated()] == [0, 0]


def test_a_new_process_knows_of_a_restart_that_left_no_gap(rated, ana, monkeypatch):
    be_down(monkeypatch, 100)
    outages.is_serving.clear()
    do(ana, rated, "move", after=2, action="drop 2")
    assert (match_of(rated).actions, match_of(rated).person_in(0).overtime) == (3, 0)


def test_its_first_request_tells_arcade_due(ana, ben, client, monkeypatch):
    table = arrive(open_table(FOUR, [ana, ben], starts_by=in_minutes(0.25)), ana)
    be_down(monkeypatch, 20)
    outages.is_serving.clear()
    client.get("/")
    assert not outages.unrecorded
    run_for(monkeypatch, 5)
    assert not result_of(table).ending


def test_a_command_that_touches_a_late_table_is_no_restart(rated, ana, monkeypatch):
    run_for(monkeypatch, 1)
    since = Pulse.objects.get().since
    outages.is_serving.clear()
    ana.delete()
    assert (Pulse.objects.get().since, result_of(rated).ending) == (since, "won")


def test_polls_alone_show_that_the_site_is_up(monkeypatch):
    guests = [Guest(), Guest()]
    match = stage("ludo", guests, table_settings=TableSettings(clock=300))
    for _ in range(31):
        post_json(client_of(guests[1]), match, do="poll")
        be_down(monkeypatch, 10)
    assert stored(match).stood_in == {0}


def test_a_locked_row_is_trouble_for_its_own_table_alone(rated, ana, ben, cat, monkeypatch):
    def locked(run, sql, *args):
        if sql.startswith("INSERT") and "logentry" in sql:
            raise Locked
        return run(sql, *args)

    other = each_acts(begun(cat, ben, rated=True))
    run_for(monkeypatch, 2)
    with connection.execute_wrapper(locked):
        assert do(ana, rated, "move", after=2, action="drop 2").status_code == 503
    run_for(monkeypatch, 1)
    assert [result_of(each).ending for each in (rated, other)] == ["", "won"]


def test_without_scripts_a_waiting_page_refreshes_itself(rated, ana, ben):
    assert ['"refresh"' in signed_in(each).get(rated.url).text for each in (ana, ben)] == [
        False,
        True,
    ]


def test_a_deadline_in_an_outage_is_put_off_and_then_holds(ana, ben, monkeypatch):
    table = arrive(open_table(FOUR, [ana, ben], starts_by=in_minutes(10)), ana)
    be_down(monkeypatch, 3600)
    run_for(monkeypatch, 5)
    assert not result_of(table).ending
    assert "put off, because the site was down" in signed_in(ben).get(table.url).text
    run_for(monkeypatch, 1)
    assert figures(result_of(table), "quit") == [(False,), (True,)]


def test_a_full_disk_is_trouble_although_the_pulse_can_be_written(rated, monkeypatch):
    run_for(monkeypatch, 2)
    with connection.execute_wrapper(full_disk), pytest.raises(OperationalError):
        run_for(monkeypatch, 1)
    run_for(monkeypatch, 5)
    assert not result_of(rated).ending

"""A cup from its start to its champion."""

import json

import pytest
from django.contrib.auth.models import User

from board_arcade import results
from board_arcade.cups import running
from board_arcade.cups.models import Cup
from board_arcade.matches import commands
from board_arcade.models import Listing, Table
from board_arcade.storage import store
from tests.support.days import (
    DAY,
    champion_of,
    due,
    let_win,
    names_at,
    new_cup,
    open_matches,
    play_by_seeds,
    start,
)
from tests.support.four_in_a_row import DRAW
from tests.support.hosting import FOUR
from tests.support.listings import set_listing

pytestmark = pytest.mark.django_db


def pairs(cup):
    return [names_at(match) for match in open_matches(cup)]


def test_nothing_happens_before_the_start_and_too_few_call_it_off():
    cup = new_cup(2)
    due()
    assert Cup.objects.get().state == "open"
    assert (start(cup).state, Table.objects.count()) == ("too_few", 0)


def test_it_is_seeded_by_rating_and_byes_go_to_the_best():
    cup = start(new_cup(5))
    assert play_by_seeds(cup) == [["P4", "P5"], ["P2", "P3"], ["P1", "P4"], ["P1", "P2"]]
    assert (cup.state, champion_of(cup)) == ("finished", "P1")


def test_tables_of_four_are_filled_evenly_and_never_with_bots():
    cup = start(new_cup(11, listing="ludo", seats=4))
    tables = play_by_seeds(cup)
    assert (sorted(map(len, tables)), champion_of(cup)) == ([2, 3, 3, 3, 4], "P1")


def test_a_draw_is_played_again_and_the_other_player_begins():
    cup = start(new_cup(3, days=1))
    (match,) = open_matches(cup)
    players = frozenset(person.player for person in match.seated())
    for column in DRAW:
        match = store.run(match, commands.Move(match.actions, f"drop {column}"), players)
    due()
    assert (match.ending, names_at(match), pairs(cup)) == ("drawn", ["P2", "P3"], [["P3", "P2"]])


@pytest.mark.parametrize("terms", [{}, {"days": 1}, {"days": 1, "listing": "ludo"}])
def test_it_ends_even_if_nobody_ever_comes(calendar, terms):
    cup = start(new_cup(6, **terms))
    for _ in range(3):
        calendar.let_pass(DAY + 60)
    assert Cup.objects.get().state == "finished"
    assert not open_matches(cup)


def test_deleted_users_forfeit_and_leave_no_name(client):
    cup = new_cup(6)
    User.objects.get(first_name="P6").delete()
    assert pairs(start(cup)) == [["P4", "P5"], ["P2", "P3"]]
    User.objects.filter(first_name__in=["P1", "P2"]).delete()
    due()
    assert play_by_seeds(cup) == [["P4", "P5"], ["P3", "P4"]]
    text = client.get("/cups/spring/").text
    assert (text.count("A deleted player"), "<bdi>P1" in text, "<bdi>P2" in text) == (
        4,
        False,
        False,
    )


def test_a_cup_that_has_started_outlasts_the_retiring_of_its_listing_and_keeps_its_options(client):
    cup = start(new_cup(4, listing="ludo"))
    set_listing("ludo", status="retired", no_new_games=True, options={"teams": True})
    assert (len(play_by_seeds(cup)), champion_of(cup)) == (3, "P1")
    assert client.get("/cups/spring/").status_code == 200


def test_it_is_called_off_if_its_listing_is_retired_before_the_start():
    cup = new_cup(4)
    set_listing(FOUR, status="retired")
    assert (start(cup).state, Table.objects.count()) == ("called_off", 0)


def test_it_is_called_off_if_its_listing_is_deleted(logged_faults):
    cup = start(new_cup(4))
    Listing.objects.get(slug=FOUR).delete()
    assert (len(play_by_seeds(cup)), cup.state, logged_faults()) == (2, "called_off", [None])


def test_a_match_that_was_stopped_or_whose_result_is_gone_is_played_again():
    cup = start(new_cup(4))
    stopped, deleted = open_matches(cup)
    store.run(stopped, commands.Stop())
    Table.objects.filter(pk=deleted.header.id).delete()
    due()
    assert pairs(cup) == [["P4", "P1"], ["P3", "P2"]]


@pytest.mark.parametrize("crashes_at", range(1, 5))
def test_a_crash_while_opening_a_table_opens_none_twice(monkeypatch, crashes_at):
    cup, reserve, calls = new_cup(8), running.reserve, []

    def crash(*args):
        calls.append(opened := reserve(*args))
        if len(calls) == crashes_at:
            raise SystemExit
        return opened

    monkeypatch.setattr(running, "reserve", crash)
    with pytest.raises(SystemExit):
        start(cup)
    due()
    assert (Table.objects.count(), len(play_by_seeds(cup)), Table.objects.count()) == (4, 7, 7)


def test_the_winner_is_told_of_the_next_match_also_on_the_last_result(client):
    cup = start(new_cup(3))
    (match,) = open_matches(cup)
    let_win(match, "P3")
    due()
    client.force_login(user := User.objects.get(first_name="P3"))
    assert len(results.waiting_for(user)) == 1
    text = client.get(f"/tables/{match.header.code}/").text
    assert "Your table is ready for Four in a Row with P1" in text
    assert 'href="/cups/spring/" target="_top">Back to the cup' in text


def test_the_export_has_a_players_cups():
    play_by_seeds(start(new_cup(3)))
    exported = json.loads(json.dumps(results.export(User.objects.get(first_name="P1"))))
    own = {"seed": 1, "round": 2, "champion": True, "removed": False}
    assert exported["cups"] == [{"cup": "spring", "title": "Spring", **own}]

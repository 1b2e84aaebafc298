"""Reserved tables, played by the host's users on Django's test client."""

import time
from datetime import timedelta

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from board_arcade.engine.contract.rules import Roll
from board_arcade.hosting import open_table
from board_arcade.matches import clocks, commands
from board_arcade.matches.codes import read_code
from board_arcade.models import Pulse, Table
from board_arcade.storage import reading, store, uptime
from board_arcade.storage.results import results_of

from .framing import act

FOUR = "four-in-a-row"


def users(*names):
    return [User.objects.create(username=name.lower(), first_name=name) for name in names]


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def code_of(table):
    return read_code(table.url)


def match_of(table):
    return reading.load(code_of(table))


def result_of(table):
    return results_of(Table.objects.filter(code=code_of(table)))[0]


def do(user, table, verb, **fields):
    return act(signed_in(user), code_of(table), verb, **fields)


def arrive(table, *who):
    for user in who:
        assert do(user, table, "poll").status_code == 200
        assert do(user, table, "seed", seed="").status_code == 200
    return table


def begun(*seats, listing=FOUR, **terms):
    people = [seat for seat in seats if isinstance(seat, User)]
    return arrive(open_table(listing, seats, **terms), *people)


def each_acts(table):
    """Plays until every side has made a roll or a move, without which no match counts.

    `table` is a result or a code.
    """
    match = reading.load(table) if isinstance(table, str) else match_of(table)
    while match.sides_yet_to_act():
        players = frozenset(person.player for person in match.seated())
        if clocks.plays_itself(match):
            match = store.hurry(match, players)
        elif isinstance(action := match.offered[0], Roll):
            match = store.run(match, commands.Roll(match.actions), players)
        else:
            move = commands.Move(match.actions, match.setup.turns.write(action))
            match = store.run(match, move, players)
    return table


def beat(winner, loser, rated=True, **terms):
    """A match that `loser` resigns, once both have played."""
    table = each_acts(begun(winner, loser, rated=rated, **terms))
    assert do(loser, table, "leave").status_code == 200
    return result_of(table)


def connect_four(table, first, second):
    for after in range(7):
        answer = do(
            (first, second)[after % 2], table, "move", after=after, action=f"drop {1 + after % 2}"
        )
        assert answer.status_code == 200
    return result_of(table)


def in_minutes(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def be_down(monkeypatch, seconds):
    """Moves `time.time` on, which is what tables go by, with no sign of life from the site."""
    before = time.time
    monkeypatch.setattr(time, "time", lambda: before() + seconds)


def let_pass(monkeypatch, seconds):
    """Leaves the pulse as `arcade_due` would have, had it run every minute meanwhile."""
    be_down(monkeypatch, seconds)
    pulse = {"at": time.time(), "is_busy": False}
    Pulse.objects.update_or_create(pulse, {**pulse, "since": 0}, pk=uptime.SHARED)


def figures(result, *names):
    return [tuple(getattr(seat, name) for name in names) for seat in result.seats]

"""Matches by the day and cups, on a clock that the test moves."""

import time
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from board_arcade.cups import running
from board_arcade.cups.models import Cup, Tie
from board_arcade.matches import commands
from board_arcade.models import Competitor, Listing, Pulse, Standing
from board_arcade.players.accounts import Account
from board_arcade.signals import player_awaited
from board_arcade.storage import reading, signals, store, uptime

from .hosting import FOUR, do, match_of

HOUR, DAY = 60 * 60, 24 * 60 * 60


class Calendar:
    def __init__(self, monkeypatch):
        self.ahead, real = 0, time.time
        monkeypatch.setattr(time, "time", lambda: real() + self.ahead)

    def be_down(self, seconds):
        """Nothing shows meanwhile that the site is up."""
        self._beat()
        self.ahead += seconds

    def let_pass(self, seconds):
        """As if `arcade_due` had run every minute meanwhile, with nothing to do until now."""
        self.ahead += seconds
        self._beat()
        due()

    def _beat(self):
        pulse = {"at": time.time(), "is_busy": False}
        Pulse.objects.update_or_create(pulse, {**pulse, "since": 0}, pk=uptime.SHARED)


@pytest.fixture
def calendar(db, monkeypatch):
    return Calendar(monkeypatch)


@pytest.fixture
def awaited():
    """Gives the notices that the signal has brought since it was last asked."""
    heard = []

    def hear(match, seat, reason, **kwargs):
        heard.append((seat.name, reason))

    def awaited():
        signals.wait_until_delivered()
        news, heard[:] = heard[:], []
        return news

    player_awaited.connect(hear)
    yield awaited
    player_awaited.disconnect(hear)


def due():
    call_command("arcade_due", verbosity=0)


def choose(user, table, action=None):
    """Makes the move that is awaited, by default the first on offer."""
    match = match_of(table)
    action = action or match.setup.turns.write(match.offered[0])
    answer = do(user, table, "move", after=match.actions, action=action)
    assert answer.status_code == 200, answer.json()


def new_cup(players=0, slug="spring", listing=FOUR, **terms):
    """An open cup. Its players signed up with the weakest first, and P1 is the strongest."""
    listing, starts_at = Listing.objects.get(slug=listing), timezone.now() + timedelta(hours=1)
    cup = Cup.objects.create(
        title=slug.title(), slug=slug, listing=listing, starts_at=starts_at, **terms
    )
    for number in range(players, 0, -1):
        user = User.objects.create(username=f"{slug}-{number}", first_name=f"P{number}")
        competitor = Competitor.objects.create(name=f"P{number}", **Account.of_user(user)._asdict())
        Standing.objects.create(competitor=competitor, listing=listing.key, mu=99 - number / 4)
        cup.entrants.create(competitor=competitor)
    return cup


def start(cup):
    Cup.objects.filter(pk=cup.pk).update(starts_at=timezone.now() - timedelta(seconds=1))
    running.move_on()
    cup.refresh_from_db()
    return cup


def open_matches(cup):
    ties = cup.ties.filter(state=Tie.State.PLAYING, table__ending="")
    return [reading.load(code) for code in ties.values_list("table__code", flat=True)]


def names_at(match):
    return [match.names[holder] for holder in match.entrants]


def let_win(match, name):
    """Everybody else resigns."""
    for person in match.seated():
        if match.names[person.number] != name:
            match = store.run(match, commands.Leave(), frozenset({person.player}))


def play_by_seeds(cup):
    """The best seed wins every match. Gives who sat at each table."""
    tables = []
    while matches := open_matches(cup):
        for match in matches:
            tables.append(names_at(match))
            let_win(match, min(names_at(match), key=lambda name: int(name[1:])))
        running.move_on()
    cup.refresh_from_db()
    return tables


def champion_of(cup):
    return cup.entrants.filter(is_champion=True).values_list("competitor__name", flat=True).first()

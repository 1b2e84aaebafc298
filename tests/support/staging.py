"""Stores matches in wanted positions, by honest play with seeded secrets until one turns up."""

import random
import time
from dataclasses import replace

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client

from board_arcade.engine import dice
from board_arcade.engine.contract.refereeing import awaited
from board_arcade.engine.registry import installed_games
from board_arcade.matches import commands
from board_arcade.matches.decide import Decision, decide, open_table
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.play import add_action
from board_arcade.matches.state import Header, Stage, TableSettings
from board_arcade.models import Listing, Player
from board_arcade.players.identity import GUEST_KEY
from board_arcade.storage import notices, reading, store

# Seeds the search, so that tests which share a database can each have matches of their own.
SERIES = ""


class Guest:
    """A guest with a session, as after a first visit."""

    def __init__(self, name=""):
        self.name = name
        self.player = Player.objects.create().pk.hex
        self.players = frozenset({self.player})
        session = SessionStore()
        session[GUEST_KEY] = self.player
        session.create()
        self.cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session.session_key}


class Account(Guest):
    """A user of the site who has played before, and is signed in."""

    def __init__(self, name=""):
        super().__init__(name)
        self.user = User.objects.create(username=self.player)
        Player.objects.filter(pk=self.player).update(user=self.user)
        self.sign_in()

    def sign_in(self):
        """Starts a new session."""
        client = Client()
        client.force_login(self.user)
        self.cookie = {**self.cookie, "value": client.session.session_key}


def stage(
    slug,
    guests,
    *,
    until=None,
    opening=None,
    seats=None,
    solo=None,
    table_settings=None,
    start=True,
    **options,
):
    """Store a match of a listing, with `guests` in the first seats and bots in the rest.

    `until` takes a Match and says whether to stop there. The match's id is seeded too, except
    that ids already stored are passed over. `opening` says whether a match will do before any play.
    """
    listing = Listing.objects.get(slug=slug)
    game = installed_games()[listing.game]
    solo = len(guests) == 1 if solo is None else solo
    seats = seats or game.usual_seats or max(game.seat_counts)
    setup = game.set_up({**listing.options, **options}, seats, solo=solo)
    for attempt in range(2000):
        chance = random.Random(f"{SERIES} {attempt}" if SERIES else attempt)
        header = Header(game, solo, listing.key, listing_slug=slug).for_new_table()
        header = replace(header, id=chance.getrandbits(63), secret=chance.randbytes(32))
        if reading.versions([header.id]):
            continue
        decision = _seat(header, setup, table_settings or TableSettings(), guests, start)
        if opening and not opening(decision.match):
            continue
        if until is None or (decision := _play_until(decision, until, chance)):
            store.append([decision])
            return decision.match
    raise AssertionError("No match reached the wanted position.")


def _seat(header, setup, table_settings, guests, start):
    first, *others = guests
    match, entries, _ = open_table(
        header, setup, table_settings, first.player, first.name, time.time()
    )
    steps = [(commands.Join(guest.player, guest.name), guest) for guest in others]
    if start and not header.solo:
        steps.append((commands.Start(), first))
    if start:
        steps += [(commands.Seed(""), guest) for guest in guests]
    for command, guest in steps:
        match, added, _ = decide(match, command, guest.players, time.time())
        entries += added
    return Decision(match, entries)


def _play_until(decision, until, chance):
    draft = Draft(decision.match, frozenset(), time.time())
    while not until(draft.match):
        if draft.match.stage is Stage.OVER:
            return None
        add_random_action(draft, chance)
    return Decision(draft.match, (*decision.entries, *draft.entries))


def add_random_action(draft, chance):
    actions = draft.match.offered
    add_action(draft, actions[0] if awaited(actions) == "roll" else chance.choice(actions))


def finish(code):
    """Plays a stored match that has started to its end, in one commit."""
    match = reading.load(code)
    for person in match.seated():
        match = store.run(match, commands.Seed(""), frozenset({person.player}))
    draft, chance = Draft(match, frozenset(), time.time()), random.Random(1)
    while not draft.match.ending:
        add_random_action(draft, chance)
    store.append([Decision(draft.match, tuple(draft.entries))])
    notices.announce_on_commit(match.header.id, draft.match.version)
    return code


def is_over(match):
    return match.stage is Stage.OVER


def awaits_roll(match, seat=0):
    is_on_turn = match.stage is Stage.PLAYING and match.position.turn == seat
    return is_on_turn and awaited(match.offered) == "roll"


def awaits_choice(match, seat=0):
    return match.position.turn == seat and len(match.offered) > 1


def by_button(match):
    """The moves on offer, in the order of their buttons."""
    return [step.action for step in match.setup.presenter.steps(match.position)]


def next_face(match):
    header, seat = match.header, match.position.turn
    return dice.face(header.secret, header.public_id, match.seeds, seat, match.tallies[seat].dice)


def after_next_roll(match):
    return match.setup.rules.play_roll(match.position, next_face(match))[0]


def is_one_roll_from_winning(match):
    """For Snakes and Ladders, where a roll can end the game."""
    return awaits_roll(match) and bool(after_next_roll(match).winners)


def is_one_turn_from_winning(match):
    """The next roll and the first move on offer end the game."""
    if not awaits_roll(match):
        return False
    position = after_next_roll(match)
    if position.moves:
        position, _ = match.setup.rules.play_move(position, position.moves[0])
    return bool(position.winners)


def stored(match):
    """The match as it is now."""
    return reading.load(match.header.code)

"""The kinds of table that the harness plays at, and how a rated one is opened."""

import time
from dataclasses import replace
from typing import NamedTuple

from board_arcade.catalog.starting import header_for
from board_arcade.matches import commands
from board_arcade.matches.decide import Decision, decide
from board_arcade.matches.decide.arranging import Reservation, open_reserved
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.state import Arrangement
from board_arcade.models import Listing
from board_arcade.storage import reading, store
from tests.support.staging import add_random_action, is_over


class Kind(NamedTuple):
    slug: str
    people: int
    seats: int
    """Bots take those that people do not."""
    head_start: int | None = None
    """In steps, so only a race has one."""
    rated: bool = False


def _rated_pair(slug, seats, head_start=None):
    """One after the other, so that an account's standing is at stake in both at once."""
    return [Kind(slug, seats, seats, head_start, rated=True)] * 2


KINDS = [
    *_rated_pair("snakes-and-ladders", 2, 60),
    Kind("four-in-a-row", 1, 2),
    Kind("backgammon", 2, 2),
    Kind("ludo", 2, 2, 185),
    Kind("parchis", 2, 3, 240),
    *_rated_pair("four-in-a-row", 2),
    Kind("snakes-and-ladders", 3, 4, 60),
    Kind("backgammon", 1, 2),
    *_rated_pair("ludo", 2, 185),
    *_rated_pair("four-in-a-row", 2),
    *_rated_pair("backgammon", 2),
    *_rated_pair("snakes-and-ladders", 3, 60),
    *_rated_pair("parchis", 2, 240),
]
# So few that any two rated tables have a player in common.
RATED_ACCOUNTS = 3


def has_come(steps, match):
    position = match.position
    return not position.winners and max(map(sum, position.pieces)) >= steps


def stage_rated(slug, accounts, chance, until=None):
    """Stores what `open_table` and the players' arrival would, but with dice from `chance`."""
    listing = Listing.objects.get(slug=slug)
    while True:
        header = replace(
            header_for(listing, solo=False).for_new_table(),
            id=chance.getrandbits(63),
            secret=chance.randbytes(32),
            arrangement=Arrangement.RESERVED,
            starts_by=time.time() + 3600,
            wants_rating=True,
        )
        if reading.versions([header.id]):
            continue
        match, entries = _begin(header, header.set_up(listing.preset, len(accounts)), accounts)
        draft = Draft(match, frozenset(), time.time())
        while until and not until(draft.match) and not is_over(draft.match):
            add_random_action(draft, chance)
        if not is_over(draft.match):
            store.append([Decision(draft.match, (*entries, *draft.entries))])
            return draft.match


def _begin(header, setup, accounts):
    reservations = [Reservation(account.player, account.name) for account in accounts]
    match, entries, _ = open_reserved(header, setup, reservations, time.time())
    players = frozenset(account.player for account in accounts)
    for command in (commands.Tick(players, {}), commands.Seed("")):
        match, added, _ = decide(match, command, players, time.time())
        entries += added
    return match, entries

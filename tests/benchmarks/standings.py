"""Times leaderboards, histories and rating on two databases, one ten times the other's size."""

import random
from functools import partial

from django.contrib.auth.models import User

from board_arcade import results
from board_arcade.models import Listing, Participant
from board_arcade.standings import leaderboards
from tests.support.racing import rated_match, resign

from .crowd import FORGOTTEN, LISTINGS
from .two_sizes import compare_sizes

ROUNDS = 101
SLUG = LISTINGS[0]


def standings():
    compare_sizes(_cases, ROUNDS)


def _cases(crowd):
    """Each function prepares a call, and only the call is timed."""
    chance, listing = random.Random(2), Listing.objects.get(slug=SLUG)

    def anyone():
        return chance.choice(crowd.ordinary)

    def history(whose, is_later=False, listing=None):
        user, before = User.objects.get(pk=whose()), None
        if is_later:
            own = Participant.objects.filter(player__user=user).order_by("played_at")
            before = own[own.count() // 2].table.public_id
        return partial(results.matches_of, user, before=before, listing=listing)

    def rating():
        users = User.objects.filter(pk__in=chance.sample(crowd.ordinary, 2))
        return partial(resign, rated_match(SLUG, users))

    cases = {
        "`results.leaderboard`": lambda: partial(results.leaderboard, SLUG),
        "The page's list of ratings": lambda: partial(leaderboards.by_rating, listing, ""),
        "The page's list of wins": lambda: partial(leaderboards.by_wins, listing, ""),
    }
    for who, whose in (
        ("An ordinary user", anyone),
        ("A regular", lambda: crowd.regular),
        ("A regular with three players", lambda: crowd.regular_on_devices),
    ):
        cases[f"{who}, first page"] = partial(history, whose)
        cases[f"{who}, later page"] = partial(history, whose, is_later=True)
        if whose is not anyone:
            cases[f"{who}, old listing"] = partial(history, whose, listing=FORGOTTEN)
    return {**cases, "Ending and rating a match": rating}

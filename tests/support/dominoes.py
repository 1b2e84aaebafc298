"""Deals of Dominoes that a test names, at a table or in a record."""

import time

from board_arcade.dominoes.rules import BY_NAME
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.ending import end_if_decided

TWO_HANDS = "6-6 6-5 6-4 5-5 4-4 3-1 2-0", "6-3 5-4 5-3 4-3 3-3 2-2 1-0"


def cards(*hands, stock=""):
    """These tiles from the top, and then all the others."""
    named = " ".join([*hands, stock]).split()
    return [*named, *(name for name in BY_NAME if name not in named)]


def dealt(match, tiles, *actions):
    """A draft in which a match that has begun gets this deal and these moves."""
    draft = Draft(match, frozenset(), match.updated_at or time.time())
    draft.add("deal", cards=tiles)
    for action in actions:
        draft.add("move", action=action)
        end_if_decided(draft)
    return draft

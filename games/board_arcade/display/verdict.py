"""The end of a match as it is told to one viewer: whether they won, or else their place."""

from collections.abc import Collection
from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext as _

from board_arcade.engine.contract.presenter import ORDINALS
from board_arcade.matches import placing
from board_arcade.matches.state import Ending, Match

from . import sentences


class Verdict(NamedTuple):
    headline: str
    details: str
    mood: Literal["won", "lost", "even"]
    """A win is celebrated, also on a device that the winner shares."""


def ordinal(place: int) -> str:
    return str(ORDINALS[place - 1] if place <= len(ORDINALS) else place)


def verdict_for(match: Match, own_seats: Collection[int], onlooker: bool) -> Verdict:
    for_all, outcome = sentences.headline(match, onlooker), sentences.outcome(match)
    if match.ending is not Ending.WON or not own_seats:
        return Verdict(for_all, outcome, "even")
    winners, places = {*placing.winners(match)}, placing.places(match)
    has_won = not winners.isdisjoint(own_seats)
    side = next(({*side} for side in match.setup.turns.teams() if {*own_seats} <= {*side}), None)
    if side is None:
        # Rivals share this screen, so "you" would mean nobody.
        return Verdict(for_all, outcome, "won" if has_won else "lost")
    if has_won and winners <= side:
        return Verdict(_("You win!") if len(winners) == 1 else _("Your team wins!"), outcome, "won")
    place = 1 if has_won else min(places[seat] for seat in own_seats)
    level = {seat for seat, other in enumerate(places) if other == place}
    if has_won or not level <= side:
        words = _("You share %(place)s place.")
    else:
        words = _("You came %(place)s.") if len(level) == 1 else _("Your team came %(place)s.")
    details = f"{for_all} {outcome}".strip()
    return Verdict(words % {"place": ordinal(place)}, details, "won" if has_won else "lost")


def in_order_of_places(match: Match, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows of `seat_rows`, each with its place."""
    placed = [
        {**row, "place": place, "ordinal": ordinal(place)}
        for row, place in zip(rows, placing.places(match), strict=True)
    ]
    return sorted(placed, key=lambda row: row["place"])

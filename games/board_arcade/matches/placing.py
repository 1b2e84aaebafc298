"""Each seat's place at the end. The headline, the result and the ratings all follow from it."""

import math
from collections.abc import Mapping, Sequence

from board_arcade.engine.contract.rules import places_after

from .state import BOT, Ending, Match


def quitters(match: Match) -> dict[int, float]:
    """When the entrant of each such seat quit."""
    gave_up = match.header.solo and match.ending is Ending.ABANDONED and not match.is_too_long
    unfinished = [n for n, holder in enumerate(match.seats) if holder != BOT] if gave_up else []
    return {**dict.fromkeys((*unfinished, *match.quit_at_end), math.inf), **match.departures}


def places(match: Match) -> list[int]:
    """Each seat's place. If the board has no result, those still racing tie.

    A quitter's seat comes last, unless a person took it over and so played for its place.
    """
    result = match.result
    on_board = result.places if result else places_after(match.placed, match.setup.seats)
    taken_over = {seat for seat in match.departures if match.person_in(seat)} - {*match.quit_at_end}
    quit_at = {seat: at for seat, at in quitters(match).items() if seat not in taken_over}
    return behind_stayers(on_board, quit_at)


def behind_stayers(on_board: Sequence[int], quit_at: Mapping[int, float]) -> list[int]:
    """The places with quitters moved last, where one who stayed longer comes first."""
    if not quit_at:
        return list(on_board)
    keys = [(1, -quit_at[n]) if n in quit_at else (0, place) for n, place in enumerate(on_board)]
    order = sorted(set(keys))
    return [order.index(key) + 1 for key in keys]


def winners_of(places: Sequence[int], announced: Sequence[int] = ()) -> tuple[int, ...]:
    """The seats in first place, unless earlier rules announced others."""
    return tuple(announced or (seat for seat, place in enumerate(places) if place == 1))


def winners(match: Match) -> tuple[int, ...]:
    return winners_of(places(match), match.announced) if match.ending is Ending.WON else ()


def leading_side(match: Match) -> tuple[int, ...]:
    """The seat or team that is first. It is empty if rivals share that place."""
    first, sides = {*winners_of(places(match))}, match.setup.turns.teams()
    return next((side for side in sides if first <= {*side} and len(sides) > 1), ())

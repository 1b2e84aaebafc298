"""Each seat's place at the end. Whoever quit comes after all who stayed."""

import math
from collections.abc import Mapping, Sequence

from board_arcade.engine.contract.rules import places_after

from .state import PLAYED_OUT, Ending, Match


def quitters(match: Match) -> dict[int, float]:
    """When the entrant of each such seat quit."""
    return {**dict.fromkeys(_missing_at_end(match), math.inf), **match.departures}


def _missing_at_end(match: Match) -> list[int]:
    people = ((seat, match.person_in(seat)) for seat in range(match.setup.seats))
    seated = {seat: person for seat, person in people if person and not person.earned_place}
    if match.ending is Ending.ABANDONED and (match.rated or match.header.solo):
        return list(seated)
    if match.rated and match.ending in PLAYED_OUT:
        # A resignation ends a match early, so whoever was still racing might yet have returned.
        ended = [seat for seat in seated if not match.walkover or seat in match.placed]
        return [seat for seat in ended if seated[seat].has_stand_in]
    return []


def places(match: Match) -> list[int]:
    """For a match that is over. If it has no result on the board, those still racing tie."""
    result = match.result
    on_board = result.places if result else places_after(match.placed, match.setup.seats)
    return behind_stayers(on_board, quitters(match))


def behind_stayers(on_board: Sequence[int], quit_at: Mapping[int, float]) -> list[int]:
    """Of two who quit, the one who stayed longer comes first."""
    if not quit_at:
        return list(on_board)
    keys = [(1, -quit_at[n]) if n in quit_at else (0, place) for n, place in enumerate(on_board)]
    order = sorted(set(keys))
    return [order.index(key) + 1 for key in keys]


def victors(match: Match) -> tuple[int, ...]:
    """The seats that are announced as the winners.

    If someone has quit a rated match, these are the seats in first place, whoever won on the board.
    """
    if not (match.rated and match.ending in PLAYED_OUT and quitters(match)):
        return match.winners
    first = tuple(seat for seat, place in enumerate(places(match)) if place == 1)
    return first if len(first) < match.setup.seats else ()

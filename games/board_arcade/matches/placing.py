"""Each seat's place at the end. Whoever quit comes after all who stayed."""

import math
from collections.abc import Mapping, Sequence

from .state import PLAYED_OUT, Ending, Match


def quitters(match: Match) -> dict[int, float]:
    """When the entrant of each such seat quit."""
    return {**dict.fromkeys(_missing_at_end(match), math.inf), **match.departures}


def _missing_at_end(match: Match) -> list[int]:
    seated = {seat: p for seat in range(match.setup.seats) if (p := match.person_in(seat))}
    if match.ending is Ending.ABANDONED and (match.rated or match.header.solo):
        return list(seated)
    if match.rated and match.ending in PLAYED_OUT and not match.walkover:
        return [seat for seat, person in seated.items() if person.has_stand_in]
    return []


def places(match: Match) -> list[int]:
    """For a match that is over. If it has no result on the board, those who stayed tie."""
    result = match.result
    return behind_stayers(result.places if result else [1] * match.setup.seats, quitters(match))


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

"""Which squares each side could hit soon, from tables made once for each set of rules."""

from functools import lru_cache
from typing import NamedTuple

from board_arcade.engine.race.rules import Pieces

from ..rules import LudoRules
from ..track import PARCHIS, RETIRED, YARD

SIGHT = 12
IN_SIGHT = (1 << SIGHT) - 1

# Each ring square has a byte. Its low half counts the pieces that are one roll behind, and its
# high half the others in sight. Packed into one integer, a whole ring is added at a time.
NEAR = 1
FAR = 16

PLAIN = (1, 2, 3, 4, 5, 6)
NO_FIVE = (1, 2, 3, 4, 6)
SEVEN = (1, 2, 3, 4, 5, 7)

Reach = list[dict[int, int]]
"""A piece's packed ring, by the room that it has ahead and by its step."""


class Survey(NamedTuple):
    reach: list[int]
    """For each team, how many of its pieces could hit each square, packed as above."""
    danger: list[bytes]
    """For each team, its rivals' count on every ring square."""
    rooms: dict[tuple[int, int], int]
    """The free squares ahead of a seat's step, where a wall or blockade is in sight."""


# A review looks at one position from every seat.
@lru_cache(maxsize=8)
def survey(rules: LudoRules, pieces: Pieces) -> Survey:
    ring, lane = rules.track.ring, rules.track.lane_start
    is_parchis = rules.track is PARCHIS
    pairs = _pairs(rules, pieces) if is_parchis or rules.walls else []
    reach = [0] * (max(rules.team) + 1)
    rooms = {}
    for seat, (waiting, all_out) in enumerate(_tables(rules)):
        steps, team = pieces[seat], rules.team[seat]
        table = waiting if YARD in steps else all_out
        walls = 0
        for owner, square in pairs:
            if is_parchis or (rules.team[owner] != team and square not in rules.safe):
                step = (square - rules.routes[seat][0]) % ring
                walls |= 1 << step if step < lane else 0
        if not walls:
            reach[team] += sum(map(table[SIGHT].__getitem__, set(steps)))
            continue
        for step in set(steps):
            room = SIGHT
            if step >= 0 and (ahead := walls >> step + 1 & IN_SIGHT):
                room = rooms[seat, step] = (ahead & -ahead).bit_length() - 1
            reach[team] += table[room][step]
    total = sum(reach)
    return Survey(reach, [(total - own).to_bytes(ring, "little") for own in reach], rooms)


def _pairs(rules: LudoRules, pieces: Pieces) -> list[tuple[int, int]]:
    lane = rules.track.lane_start
    return [
        (seat, rules.routes[seat][step])
        for seat, steps in enumerate(pieces)
        for step in set(steps)
        if 0 <= step < lane and steps.count(step) > 1
    ]


@lru_cache(maxsize=512)
def _tables(rules: LudoRules) -> list[tuple[Reach, Reach]]:
    """Each seat's reach while it has a piece in the yard, and once it has none."""
    waiting, all_out = (NO_FIVE, SEVEN) if rules.track is PARCHIS else (PLAIN, PLAIN)
    laps = [route[: rules.track.lane_start] for route in rules.routes]
    return [(_reach(lap, waiting), _reach(lap, all_out)) for lap in laps]


@lru_cache
def _reach(lap: tuple[int, ...], rolls: tuple[int, ...]) -> Reach:
    table = [dict.fromkeys(range(RETIRED, PARCHIS.home + 1), 0)]
    for room in range(1, SIGHT + 1):
        count, by_step = NEAR if room in rolls else FAR, dict(table[-1])
        for step, square in enumerate(lap[room:]):
            by_step[step] += count << 8 * square
        table.append(by_step)
    return table

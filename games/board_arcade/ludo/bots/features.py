"""What the network sees of a position: for each seat, measures of it and of each piece in play.

The weights depend on their order, and on the cuts that make inputs of them.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate, repeat
from typing import NamedTuple

from ..parchis import ParchisRules
from ..rules import Cross, LudoRules
from ..track import YARD, Track
from .surroundings import COUNTS, SIGHT, presence, reach

SEAT_CUTS = (
    (2, 3, 4, 6),  # seats
    (2, 3, 4, 6),  # sides
    (0, 1),  # walls
    (0, 1, 3, 5),  # turns before its own
    (0, 1, 2, 3),  # 1 and the sixes that it has just rolled, if it is on turn
    (0, 1, 100),  # how far the piece has come that a third six would send back
    (0, 1, 2, 3, 4),  # in the yard
    (0, 1, 2, 3, 4),  # home
    (0, 1, 2, 3, 4),  # with room for any roll
    (0, 2, 4, 8, 14, 24, 40, 60, 85, 115, 150, 235),  # squares to go, in twos
    (0, 4, 14, 30, 60, 100, 150, 235),  # the same for the leading rival
    (0, 14, 40, 85, 150, 235),  # and for the rivals on average
    (0, 1, 8, 30, 85, 235),  # and for the partner
)
PIECE_CUTS = (
    (0, 1, 4, 10, 20, 35, 55, 106),  # 1 and its step
    (1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 18, 26, 40, 70),  # squares to go
    tuple(range(17)),  # how far it is past a start square
    (0, 1, 2),  # on a safe square, and in the lane
    (0, 1, 2, 4),  # the counts of surroundings.py
    (0, 1, 2, 4),
    (0, 1, 2, 5),
    (0, 1, 2, 5),
    (0, 1, 3, 6, 12, 20),
    (0, 1, 4),
    (0, 1, 4),
    (0, 1, 3),
    (0, 1, 3),
    (0, 1, 4),
    (0, 2, 5, 9, 20),
    (0, 1, 6, 12, 30),  # ways to be captured before its seat rolls
    (0, 1, 6, 12, 30),  # ways to be captured in the round after that
    (0, 40, 255),  # the same two, by how far it has come
    (0, 40, 255),
    (0, 1, 2, 3),  # who shares its square
    (0, 4, 7, 10, 13, 14),  # how near a wall is
    (0, 1, 2, 3),  # pieces of its seat that are further on
)
SEAT_MEASURES, PIECE_MEASURES = len(SEAT_CUTS), len(PIECE_CUTS)

ALONE, WITH_OTHERS, IN_A_PAIR, ON_A_FULL_EXIT = range(4)
YARD_COST = 10
"""Roughly how many squares it costs to wait for a piece to come out."""

# The distances that a piece can be moved.
PLAIN = (1, 2, 3, 4, 5, 6)
NO_FIVE = (1, 2, 3, 4, 6)
SEVEN = (1, 2, 3, 4, 5, 7)
IN_SIGHT = (1 << SIGHT) - 1
SQUARE_BITS = 8 * COUNTS
ONE_SQUARE = (1 << SQUARE_BITS) - 1
NOTHING_AROUND = bytes(COUNTS)


class Seat(NamedTuple):
    """What can be known of one seat's pieces without looking at the others."""

    measures: tuple[int, ...]
    to_go: int
    in_play: list[int]
    """The steps of the pieces on the ring or in the lane, from the furthest."""
    pairs: list[int]
    rolls: tuple[int, ...]
    presence: int
    reach: int


def features(rules: LudoRules, state: Cross, wanted: Iterable[int]) -> list[bytes]:
    """For each seat that is `wanted`, its measures and then its pieces'. A roll must be due."""
    count, sides, turn, occupants = rules.seats, rules.sides, state.turn, state.occupants
    lane, safe, places = rules.track.lane_start, rules.safe, _places(rules.track)
    is_parchis = isinstance(rules, ParchisRules)
    seats = list(map(_seat, repeat(rules), range(count), state.pieces))
    _, to_go, _, _, _, presences, reaches = zip(*seats, strict=True)
    rooms: dict[tuple[int, int], int] = {}
    if is_parchis or rules.walls:
        reaches, rooms = _behind_walls(rules, seats)
    everyone, all_to_go = sum(presences), sum(to_go)
    sooner = list(accumulate(reaches[turn:] + reaches[:turn], initial=0))
    views = []
    for number in wanted:
        own, route, wait = seats[number], rules.routes[number], (number - turn) % count
        near, danger, soon = everyone - own.presence, sooner[-1] - reaches[number], sooner[wait]
        rivals, partner_to_go = [*to_go], 0
        rivals[number] = 0
        if rules.in_teams:
            partner = rules.partner(number)
            near, danger = near - presences[partner], danger - reaches[partner]
            soon -= reaches[partner] if wait >= sides else 0
            partner_to_go, rivals[partner] = to_go[partner], 0
        leader = min(filter(None, rivals), default=0)
        mean = (all_to_go - own.to_go - partner_to_go) // (count - count // sides)
        rolled, at_stake = (0, 0) if wait else (1 + state.sixes, _at_stake(rules, state))
        view = bytes(
            (
                count,
                sides,
                rules.walls,
                wait,
                rolled,
                at_stake,
                *own.measures,
                leader,
                mean,
                partner_to_go,
            )
        )
        for rank, step in enumerate(own.in_play):
            if step >= lane:
                view += places[step] + NOTHING_AROUND + _standing(step, 0, 0, ALONE, SIGHT, rank)
                continue
            square, company, first, later = route[step], ALONE, 0, 0
            if len(occupants[square]) > 1:
                company = _company(rules, state, number, step)
            if square not in safe and (not company or (company == WITH_OTHERS and not is_parchis)):
                first = soon >> 8 * square & 255
                later = (danger >> 8 * square & 255) - first
            room = rooms.get((number, step), SIGHT) if rooms else SIGHT
            view += (
                places[step]
                + (near >> SQUARE_BITS * square & ONE_SQUARE).to_bytes(COUNTS, "little")
                + _standing(step, first, later, company, room, rank)
            )
        views.append(view)
    return views


@lru_cache(maxsize=8192)
def _standing(step: int, first: int, later: int, company: int, room: int, rank: int) -> bytes:
    """A piece's last measures. `first` and `later` are the ways in which it may be captured."""
    at_risk = (min(ways * (step + YARD_COST) // 8, 255) for ways in (first, later))
    return bytes((first, later, *at_risk, company, SIGHT - room, rank))


@lru_cache(maxsize=1024)
def _seat(rules: LudoRules, number: int, steps: tuple[int, ...]) -> Seat:
    track, start, home = rules.track, rules.routes[number][0], rules.home
    rolls: tuple[int, ...] = PLAIN
    if isinstance(rules, ParchisRules):
        rolls = NO_FIVE if YARD in steps else SEVEN
    in_play, pairs = [], []
    left = free = around = hits = 0
    before = None
    for rank, step in enumerate(sorted(steps, reverse=True)):
        if rank < rules.goal:
            left += home - step if step >= 0 else home + YARD_COST
        if 0 <= step < home:
            in_play.append(step)
            free += step + 6 <= home
        if YARD <= step < track.lane_start:
            around += presence(track, start, step)
            if step != before:
                hits += reach(track, start, step, rolls, SIGHT)
            elif step != YARD:
                pairs.append(step)
        before = step
    to_go = (left + 1) // 2
    measures = steps.count(YARD), steps.count(home), free, to_go
    return Seat(measures, to_go, in_play, pairs, rolls, around, hits)


@cache
def _places(track: Track) -> list[bytes]:
    """The measures of a piece that follow from its step alone."""
    ring = [step % track.arm_length for step in range(track.lane_start)]
    kinds = [(past, past in track.safe_steps) for past in ring] + [(0, 2)] * track.lane_length
    return [bytes((1 + step, track.home - step, *kind)) for step, kind in enumerate(kinds)]


def _behind_walls(
    rules: LudoRules, seats: list[Seat]
) -> tuple[tuple[int, ...], dict[tuple[int, int], int]]:
    """Each seat's reach, and the free squares before each seat's step that has a wall in sight."""
    reaches, rooms = [seat.reach for seat in seats], {}
    is_parchis, track = isinstance(rules, ParchisRules), rules.track
    pairs = [(n, rules.routes[n][step]) for n, seat in enumerate(seats) for step in seat.pairs]
    for number, seat in enumerate(seats if pairs else ()):
        start, walls = rules.routes[number][0], 0
        for owner, square in pairs:
            if is_parchis or (rules.team[owner] != rules.team[number] and square not in rules.safe):
                walls |= 1 << (square - start) % track.ring
        walls &= (1 << track.lane_start) - 1
        for step in set(seat.in_play):
            if ahead := walls >> step + 1 & IN_SIGHT:
                room = rooms[number, step] = (ahead & -ahead).bit_length() - 1
                reaches[number] -= reach(track, start, step, seat.rolls, SIGHT)
                reaches[number] += reach(track, start, step, seat.rolls, room)
    return tuple(reaches), rooms


def _company(rules: LudoRules, state: Cross, seat: int, step: int) -> int:
    square = rules.routes[seat][step]
    if isinstance(rules, ParchisRules):
        for other, route in enumerate(rules.routes):
            is_waiting = route[0] == square and YARD in state.pieces[other]
            if is_waiting and rules.team[other] != rules.team[seat]:
                return ON_A_FULL_EXIT
    return IN_A_PAIR if state.pieces[seat].count(step) > 1 else WITH_OTHERS


def _at_stake(rules: LudoRules, state: Cross) -> int:
    if state.sixes < 2 or not state.last_moved or not isinstance(rules, ParchisRules):
        return 0
    seat, piece = state.last_moved
    step = state.pieces[seat][piece]
    return 1 + step if 0 <= step < rules.track.lane_start else 0

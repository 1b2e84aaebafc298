"""The sentence of a hint: a fact about the move, which the rules alone show to be true."""

from enum import auto

from django.db.models import Choices
from django.utils.translation import gettext_lazy as _

from board_arcade.engine.contract.rules import FACES
from board_arcade.engine.race.rules import Move

from .parchis import ParchisRules
from .rules import Cross, LudoRules, Token
from .track import YARD


class Reason(Choices):
    ONLY_MOVE = auto(), _("It is the only move.")
    WINS = auto(), _("It wins the game.")
    TAKES_PLACE = auto(), _("It finishes your race, and takes the next place.")
    CAPTURES_FOR_PARTNER = auto(), _("The capture also takes a threat off your partner.")
    CAPTURES = auto(), _("It sends a rival back to the yard.")
    HOME = auto(), _("It brings a piece home.")
    LANE = auto(), _("It reaches the lane, where no rival can follow.")
    ENTERS = auto(), _("It brings another piece into play.")
    ESCAPES = auto(), _("It escapes a rival who could capture it with one roll.")
    BLOCKADE = auto(), _("It forms a blockade, which nobody can pass.")
    WALL = auto(), _("It forms a wall, which rivals cannot pass.")
    PAIR = auto(), _("It forms a pair, which cannot be captured.")
    SAFE_SQUARE = auto(), _("It reaches a safe square.")
    SHIELDS_PARTNER = auto(), _("It takes a threat off your partner.")
    CHASES = auto(), _("It chases a rival, who is then one roll away.")
    KEEPS_BLOCKADE = auto(), _("It keeps the blockade closed.")
    KEEPS_PAIR = auto(), _("It keeps the pair together.")
    AVOIDS_DANGER = (
        auto(),
        _("Another move would land within one roll of a rival. This one does not."),
    )
    KEEPS_SHELTER = auto(), _("It lets another piece stay on its safe square.")
    MOVES_PARTNER = auto(), _("It brings your partner's piece closer to home.")
    LEADER = auto(), _("Of the pieces that can move, it is the nearest to home.")
    ADVANCES = auto(), _("It brings up a piece from behind.")


def reason_for(rules: LudoRules, state: Cross, move: Move) -> Reason:
    """The most important thing that `move` achieves."""
    if len(state.moves) == 1:
        return Reason.ONLY_MOVE
    after, _events = rules.play_move(state, move)
    if after.winners or after.placed != state.placed:
        return Reason.TAKES_PLACE if state.placed else Reason.WINS
    return (
        _gain(rules, state, after, move)
        or _placing(rules, state, after, move)
        or _restraint(rules, state, move)
        or _progress(state, move)
    )


def _gain(rules: LudoRules, state: Cross, after: Cross, move: Move) -> Reason | None:
    if rules.victims(state.occupants, move):
        relieves = _relieves_partner(rules, state, after, move)
        return Reason.CAPTURES_FOR_PARTNER if relieves else Reason.CAPTURES
    if move.target == rules.home:
        return Reason.HOME
    if move.origin < rules.track.lane_start <= move.target:
        return Reason.LANE
    return Reason.ENTERS if move.origin == YARD else None


def _placing(rules: LudoRules, state: Cross, after: Cross, move: Move) -> Reason | None:
    if move.target >= rules.track.lane_start:
        return None
    if _relieves_partner(rules, state, after, move):
        return Reason.SHIELDS_PARTNER
    token = (move.seat, move.piece)
    is_safe_square = rules.routes[move.seat][move.target] in rules.safe
    if token not in _threatened(rules, after, move.seat):
        if token in _threatened(rules, state, move.seat):
            return Reason.ESCAPES
        if after.pieces[move.seat].count(move.target) == 2:
            if isinstance(rules, ParchisRules):
                return Reason.BLOCKADE
            if not is_safe_square:
                return Reason.WALL if rules.walls else Reason.PAIR
        if is_safe_square:
            return Reason.SAFE_SQUARE
    if any(hit.origin == move.target for hit in _captures(rules, after, move.seat)):
        return Reason.CHASES
    return None


def _restraint(rules: LudoRules, state: Cross, move: Move) -> Reason | None:
    """What another move would have given up."""
    steps, route = state.pieces[move.seat], rules.routes[move.seat]
    others = [
        other
        for other in state.moves
        if other != move and 0 <= other.origin < rules.track.lane_start
    ]
    if any(steps.count(other.origin) == 2 for other in others) and steps.count(move.origin) != 2:
        return Reason.KEEPS_BLOCKADE if isinstance(rules, ParchisRules) else Reason.KEEPS_PAIR
    if not _lands_in_danger(rules, state, move) and any(
        _lands_in_danger(rules, state, other) for other in others
    ):
        return Reason.AVOIDS_DANGER
    if route[move.origin] not in rules.safe and any(
        route[other.origin] in rules.safe for other in others
    ):
        return Reason.KEEPS_SHELTER
    return None


def _progress(state: Cross, move: Move) -> Reason:
    if move.seat != state.turn:
        return Reason.MOVES_PARTNER
    is_leader = move.origin == max(other.origin for other in state.moves)
    return Reason.LEADER if is_leader else Reason.ADVANCES


def _relieves_partner(rules: LudoRules, state: Cross, after: Cross, move: Move) -> bool:
    partner = rules.partner(state.turn)
    if not rules.in_teams or move.seat == partner:
        return False
    return bool(_threatened(rules, state, partner) - _threatened(rules, after, partner))


def _lands_in_danger(rules: LudoRules, state: Cross, move: Move) -> bool:
    after, _events = rules.play_move(state, move)
    return (move.seat, move.piece) in _threatened(rules, after, move.seat)


def _threatened(rules: LudoRules, state: Cross, seat: int) -> set[Token]:
    """`seat`'s pieces that a rival could capture with one roll."""
    return {
        victim
        for rival in range(rules.seats)
        if rules.team[rival] != rules.team[seat]
        for hit in _captures(rules, state, rival)
        for victim in rules.victims(state.occupants, hit)
        if victim[0] == seat
    }


def _captures(rules: LudoRules, state: Cross, seat: int) -> list[Move]:
    return [
        move
        for face in FACES
        for move in rules.moves_for_roll(state, seat, face)[0]
        if rules.victims(state.occupants, move)
    ]

"""Advice for Four in a Row."""

from board_arcade.four.bots import tactics
from board_arcade.four.cells import CENTRE, IN_ROW, threats
from board_arcade.four.game import FourInARow

from .measuring import Advice

OPENING_DISCS = 8
ODD_ROWS, EVEN_ROWS = IN_ROW[2] | IN_ROW[4], IN_ROW[1] | IN_ROW[3] | IN_ROW[5]


def _is_quiet(state):
    return not (tactics.wins(state) or tactics.blocks(state))


def _new_waiting_threats(state, drop):
    """The threats that a disc makes in spaces where nothing can land yet."""
    after = state.with_disc(state.landing(drop))
    made = threats(after.rival, after.filled) & ~threats(state.own, state.filled)
    return made & ~tactics.blocks(after)


def win_or_else_block(rules, state, drop):
    return state.landing(drop) & (tactics.wins(state) or tactics.blocks(state))


def make_two_threats(rules, state, drop):
    return _is_quiet(state) and state.landing(drop) & tactics.forks(state)


def stay_from_under_their_threat(rules, state, drop):
    return _is_quiet(state) and state.landing(drop) & tactics.safe(state)


def stop_two_threats_early(rules, state, drop):
    if not _is_quiet(state) or tactics.forks(state):
        return False
    rival_to_move = state._replace(turn=1 - state.turn)
    return tactics.forks(rival_to_move) and state.landing(drop) & tactics.sound(state)


def open_in_the_centre(rules, state, drop):
    return state.filled.bit_count() < 4 and drop.column == CENTRE


def open_in_the_middle_three(rules, state, drop):
    is_early = state.filled.bit_count() < OPENING_DISCS
    return is_early and _is_quiet(state) and abs(drop.column - CENTRE) <= 1


def stay_from_under_your_threat(rules, state, drop):
    above = state.landing(drop) << 1
    is_open = _is_quiet(state) and not tactics.forks(state)
    return is_open and not above & threats(state.own, state.filled)


def threaten_in_your_own_rows(rules, state, drop):
    began = state.filled.bit_count() % 2 == 0
    own_rows = ODD_ROWS if began else EVEN_ROWS
    is_safe = stay_from_under_their_threat(rules, state, drop)
    return is_safe and _new_waiting_threats(state, drop) & own_rows


FOUR = Advice(
    FourInARow().set_up({}, 2),
    article=[
        stop_two_threats_early,
        open_in_the_centre,
        open_in_the_middle_three,
        stay_from_under_your_threat,
    ],
    guide=[
        win_or_else_block,
        make_two_threats,
        stay_from_under_their_threat,
        threaten_in_your_own_rows,
    ],
    dropped=[],
    positions=100,
)

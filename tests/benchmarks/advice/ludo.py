"""Advice for Ludo and Parchís, with four players."""

from board_arcade.ludo.bots.baselines import chasers
from board_arcade.ludo.game import Ludo
from board_arcade.ludo.track import YARD

from .measuring import Advice


def _after(turns, state, move):
    return turns.race.play_move(state, move)[0]


def _square(turns, seat, step):
    """The ring's square under a step, or None in the yard, the lane or home."""
    return turns.race.routes[seat][step] if 0 <= step < turns.race.track.lane_start else None


def _is_chased(turns, pieces, seat, step):
    """Whether a rival is one roll behind."""
    square = _square(turns, seat, step)
    return square is not None and square in chasers(turns.race, pieces, seat)


def _is_safe(turns, seat, step):
    return _square(turns, seat, step) in turns.race.safe


def _in_danger(turns, pieces, seat, step):
    is_open = pieces[seat].count(step) == 1 and not _is_safe(turns, seat, step)
    return is_open and _is_chased(turns, pieces, seat, step)


def _lands_in_danger(turns, state, move):
    return _in_danger(turns, _after(turns, state, move).pieces, move.seat, move.target)


def capture(turns, state, move):
    return turns.race.victims(state.occupants, move)


def bring_a_piece_out(turns, state, move):
    return move.origin == YARD


def rescue_a_piece(turns, state, move):
    was_in_danger = _in_danger(turns, state.pieces, move.seat, move.origin)
    return was_in_danger and not _lands_in_danger(turns, state, move)


def stop_out_of_reach(turns, state, move):
    return not _lands_in_danger(turns, state, move)


def land_on_a_safe_square(turns, state, move):
    return move.origin != YARD and _is_safe(turns, move.seat, move.target)


def wait_on_a_safe_square(turns, state, move):
    is_sheltered = _is_safe(turns, move.seat, move.origin)
    return not (is_sheltered and _is_chased(turns, state.pieces, move.seat, move.origin))


def leave_the_lane_for_later(turns, state, move):
    return move.origin < turns.race.track.lane_start


def make_a_pair(turns, state, move):
    on_ring = _square(turns, move.seat, move.target) is not None
    return move.origin != YARD and on_ring and move.target in state.pieces[move.seat]


def keep_a_blockade(turns, state, move):
    is_pair = state.pieces[move.seat].count(move.origin) > 1
    square = _square(turns, move.seat, move.origin)
    if not is_pair or square is None:
        return True
    behind = [(square - gap) % turns.race.track.ring for gap in range(1, 7)]
    return not any(turns.race.rivals(state.occupants[each], move.seat) for each in behind)


def count_onto_a_rival(turns, state, move):
    return state.bonus and capture(turns, state, move)


def leave_a_rivals_exit(turns, state, move):
    square = _square(turns, move.seat, move.origin)
    return any(
        seat != move.seat and route[0] == square and YARD in state.pieces[seat]
        for seat, route in enumerate(turns.race.routes)
    )


def risk_little_on_a_second_six(turns, state, move):
    is_cheap = move.origin == min(each.origin for each in state.moves)
    is_spared = move.target >= turns.race.track.lane_start
    return state.sixes == 2 and not state.bonus and (is_cheap or is_spared)


def save_the_further_of_two(turns, state, move):
    saving = [each.origin for each in state.moves if rescue_a_piece(turns, state, each)]
    return len(saving) > 1 and move.origin == max(saving)


def do_not_waste_the_ten(turns, state, move):
    return move.target != turns.race.home or _after(turns, state, move).bonus


LUDO = Advice(
    Ludo().set_up({}, 4),
    article=[capture, bring_a_piece_out, rescue_a_piece, land_on_a_safe_square],
    guide=[
        stop_out_of_reach,
        wait_on_a_safe_square,
        save_the_further_of_two,
    ],
    dropped=[leave_the_lane_for_later, make_a_pair],
    positions=400,
)
PARCHIS = Advice(
    Ludo().set_up({"board": "parchis"}, 4),
    article=[capture, rescue_a_piece, stop_out_of_reach, keep_a_blockade, wait_on_a_safe_square],
    guide=[count_onto_a_rival, leave_a_rivals_exit],
    dropped=[make_a_pair, risk_little_on_a_second_six, do_not_waste_the_ten],
    positions=400,
)

"""GNU Backgammon's library, as an outside check of the legal moves and as a rival for the bots."""

import gnubg_nn

from board_arcade.backgammon.state import score


def _board(state):
    """It lists the seat on turn last, and leaves out the checkers that are off."""
    return [list(state.theirs[1:]), list(state.mine[1:])]


def boards_after(state, faces):
    """Each board that the throw can lead to: points 1 to 25 of the mover, then of its rival."""
    keys = gnubg_nn.moves(_board(state), *faces)
    return {tuple(map(bytes, gnubg_nn.board_from_position_key(key)))[::-1] for key in keys}


def without_search(rules, state, _chance):
    """The move that its network likes best, with no look ahead."""
    return rules.read(state, rules.write(gnubg_nn.best_move(_board(state), *state.dice[:2], n=0)))


def chance_on_roll(state):
    """What its network gives the seat that is about to roll."""
    return gnubg_nn.probabilities(_board(state), 0)[0]


def equity_after(state, plies=2):
    """What the seat that has just moved can expect to score, less its rival."""
    if won := score(state.mine, state.theirs):
        # The turn does not pass after the winning move.
        return won
    win, gammon, backgammon, *lost = gnubg_nn.probabilities(_board(state), plies)
    return 1 - 2 * win - gammon - backgammon + sum(lost)

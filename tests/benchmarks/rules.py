"""Random Ludo moves a second from the rules alone, beside ludo-king-engine."""

import random
import time

from ludo_engine import LudoGame, PlayerColor

from board_arcade.ludo.rules import LudoRules


def _our_game():
    rules = LudoRules(4)
    state, moves = rules.start(), 0
    while not state.winners:
        state, _ = rules.play_roll(state, random.randint(1, 6))
        if state.moves:
            state, _ = rules.play_move(state, random.choice(state.moves))
            moves += 1
    return moves


def _their_game():
    game, moves = LudoGame(list(PlayerColor)), 0
    while not game.game_over and game.turn_count < 2000:
        player, face = game.get_current_player(), game.roll_dice()
        rolls_again = False
        if choices := game.get_valid_moves(player, face):
            rolls_again = game.execute_move(
                player, random.choice(choices).token_id, face
            ).extra_turn
            moves += 1
        if not rolls_again:
            game.next_turn()
    return moves


def moves_per_second(seconds=6):
    """Ours and theirs, in alternating slices so that the machine's moods hit both alike."""
    random.seed(1)
    totals = {_our_game: [0, 0.0], _their_game: [0, 0.0]}
    for _ in range(seconds * 2):
        for play, total in totals.items():
            start = time.process_time()
            while time.process_time() < start + 0.25:
                total[0] += play()
            total[1] += time.process_time() - start
    return [moves / spent for moves, spent in totals.values()]

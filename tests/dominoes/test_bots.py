from random import Random

import pytest

from board_arcade.dominoes.bots import search
from board_arcade.dominoes.bots.memory import SUITS, Guesser, ruled_out, set_of
from board_arcade.dominoes.game import Dominoes
from board_arcade.dominoes.state import TILES
from board_arcade.engine.bot_trials import players_for, tournament
from board_arcade.engine.contract import refereeing
from tests.support.dominoes import cards

GAME = Dominoes()


def random_states(seats, seed):
    rules, chance = GAME.set_up({}, seats).turns, Random(seed)
    state = refereeing.play_by_chance(
        rules, rules.start(0), rules.actions(rules.start(0))[0], chance
    ).after
    while not rules.result(state):
        yield rules, state
        state = rules.act(state, chance.choice(rules.actions(state)))[0]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_what_is_remembered_never_rules_out_the_true_hands(seats):
    for seed in range(40):
        for rules, state in random_states(seats, seed):
            for hand, clues in zip(state.hands, ruled_out(rules.view(state, None)), strict=True):
                # The clues only get looser, so each must leave room for all the stricter ones.
                fitting = [sum(not set_of([tile]) & clue for tile in hand) for clue in clues]
                assert len(clues) == len(hand)
                assert all(count > index for index, count in enumerate(fitting))


def test_a_rival_who_drew_is_never_guessed_to_hold_those_numbers_or_a_higher_double():
    rules = GAME.set_up({}, 2).turns
    tiles = cards("5-5 6-5 6-4 5-4 4-4 3-1 2-0", "6-3 4-3 3-3 2-2 1-0 0-0 4-0", stock="1-1 5-1")
    state = refereeing.deal(rules, rules.start(0), tuple(tiles)).after
    for text in ("play 5-5", "draw", "draw", "play 5-1 left"):
        state = rules.act(state, rules.read(state, text))[0]
    guesser = Guesser(rules.view(state, 0), Random(1))
    guesses = [guesser.guess() for _ in range(200)]
    assert not any(hands[1] & SUITS[5] for hands, _ in guesses)
    assert all(
        sum(hands) + sum(stock) + set_of(state.line) == set_of(TILES) for hands, stock in guesses
    )
    # Only the one tile that was drawn and kept can be the double six.
    holding = sum(bool(hands[1] & set_of([(6, 6)])) for hands, _ in guesses)
    assert 0 < holding < 60


def test_each_level_beats_the_one_below(monkeypatch):
    monkeypatch.setattr(search, "HANDS_PLAYED_OUT", 150)
    setup = GAME.set_up({}, 2)
    players = players_for(setup)
    for bot, rival, games in [
        ("hard", "heaviest", 150),
        ("hard", "normal", 300),
        ("normal", "easy", 600),
    ]:
        *_, score = tournament(setup, players[bot], players[rival], games, seed=1)
        assert score.interval()[0] > 0.5, (bot, rival)


def test_a_hint_is_the_hard_bots_move_and_its_reasons_vary(monkeypatch):
    monkeypatch.setattr(search, "HANDS_PLAYED_OUT", 30)
    setup, reasons = GAME.set_up({}, 2), set()
    for seed in range(25):
        for rules, state in random_states(2, seed):
            action, reason = GAME.hint(setup, view := rules.view(state, state.turn))
            assert action == GAME.choose(setup, view, "hard")
            reasons.add(reason[:16])
            if reason.startswith("The next player"):
                after = rules.act(state, action)[0]
                assert rules.actions(after) in (["draw"], ["pass"]) or after.ending
    assert len(reasons) >= 7

"""How often the hard bot follows a piece of advice, and how a player fares who follows it all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from board_arcade.engine.bot_trials import Score, players_for, tournament
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.hiding import seen_on_turn

Tip = Callable[..., bool]
"""Says, given the rules, a state and a move, whether that move follows the advice."""


class Advice(NamedTuple):
    setup: Setup
    article: list[Tip]
    guide: list[Tip]
    dropped: list[Tip]
    """Common advice that we do not give, because the bot does not bear it out."""
    positions: int
    """How many positions the hard bot is asked about for each tip."""


@dataclass
class Agreement:
    hard: Score = field(default_factory=Score)
    """A position is counted as a game, which is won if the hard bot follows the advice."""
    by_chance: float = 0
    """In how many of those positions a random move would be expected to follow it."""

    @property
    def chance(self):
        return self.by_chance / self.hard.games

    @property
    def beats_chance(self):
        return self.hard.interval()[0] > self.chance

    @property
    def is_usual(self):
        """An article tells the reader what to do, so the bot must also do that most of the time."""
        return self.beats_chance and self.hard.interval()[0] > 0.5


def choices_in_a_game(setup, chance):
    """Every position with several moves, in a game between normal bots."""
    rules, normal = setup.turns, players_for(setup)["normal"]
    state, found = rules.start(0), []
    while not rules.result(state):
        moves = rules.actions(state)
        move = moves[0]
        if len(moves) > 1:
            found.append((seen_on_turn(rules, state), moves))
            # Without dice, some random moves keep the games apart.
            strays = not setup.has_chance and chance.random() < 0.15
            move = chance.choice(moves) if strays else normal(state, chance)
        state = refereeing.play_by_chance(rules, state, move, chance).after
    return found


def agreements(setup, tips, positions, seed):
    """Each tip takes at most one position from a game, so that its positions are independent.

    A tip that seldom matters gets fewer than `positions`.
    """
    rules, hard = setup.turns, players_for(setup)["hard"]
    found = {tip: Agreement() for tip in tips}
    for number in range(2 * positions):
        wanted = [tip for tip in tips if found[tip].hard.games < positions]
        if not wanted:
            break
        chance = Random(f"{seed}/{number}")
        choices = choices_in_a_game(setup, chance)
        chance.shuffle(choices)
        for tip in wanted:
            for state, moves in choices:
                following = sum(bool(tip(rules, state, move)) for move in moves)
                if 0 < following < len(moves):
                    found[tip].hard.games += 1
                    found[tip].hard.wins += bool(tip(rules, state, hard(state, chance)))
                    found[tip].by_chance += following / len(moves)
                    break
    return found


def reader(setup, tips):
    """A player who narrows the moves by each tip in turn, and picks any of those left."""

    def choose(state, chance):
        moves = list(setup.turns.actions(state))
        for tip in tips:
            moves = [move for move in moves if tip(setup.turns, state, move)] or moves
        return chance.choice(moves)

    return choose


def reader_against_chance(advice, games, seed):
    """The score of a player who follows the article, against the same player with no advice."""
    setup = advice.setup
    *_, score = tournament(setup, reader(setup, advice.article), reader(setup, []), games, seed)
    return score

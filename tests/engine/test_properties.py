"""What must hold in random play of every registered game, with any options and seats."""

import random
from functools import cache, partial

import pytest
from django.utils import translation
from django.utils.translation import trans_real

from board_arcade.engine.contract.refereeing import LONGEST_MATCH, read, throw
from board_arcade.engine.contract.refusals import RULE_REFUSALS
from board_arcade.engine.contract.rules import FACES, Refused
from board_arcade.engine.race.game import Game
from board_arcade.engine.race.rules import Play, Travel
from board_arcade.engine.records.replaying import BOT_ACTIONS
from board_arcade.engine.registry import installed_games
from board_arcade.testing import check_game
from board_arcade.testing.playing import check_pure
from board_arcade.testing.setups import every_setup
from tests.support.spots import spots_on

RACES = 4
# Bots may think for a while, and a refusal is tried for every step, so these get a sample.
SAMPLED_STATES = 8


@pytest.fixture(autouse=True)
def _remembered_sentences(monkeypatch):
    """Finding the active language takes a fifth of these tests' time, and it never changes."""
    monkeypatch.setattr(translation._trans, "gettext", cache(trans_real.gettext))


@pytest.mark.parametrize("name", installed_games())
def test_every_game_keeps_the_contract(name):
    check_game(installed_games()[name], matches=1)


def setups_of(game):
    """Every choice of the ordinary options, and the contract's own sample of the others."""
    ordinary = type(game)()
    ordinary.options = tuple(x for x in game.options if not x.house_rule and x.name != "jumps")
    for each in every_setup(ordinary, seed=0):
        yield game.set_up(each.options, each.seats), RACES
    for each in every_setup(game, seed=0):
        if any(x.is_on(each.options) for x in game.options if x not in ordinary.options):
            yield each, 1


def every_race():
    for game in installed_games().values():
        for setup, races in setups_of(game) if isinstance(game, Game) else ():
            options = setup.options.items()
            words = [value if name == "board" else name for name, value in options if value]
            yield pytest.param(setup, races, id="-".join([game.name, *words, str(setup.seats)]))


@pytest.mark.parametrize(("setup", "races"), list(every_race()))
def test_our_races_keep_more_than_a_hosts_must(setup, races):
    for number in range(races):
        check_race(setup, random.Random(f"{setup.options} {setup.seats} {number}"))


def check_race(setup, chance):
    states = [setup.rules.start(chance.randrange(setup.seats))]
    while not (state := states[-1]).winners:
        assert len(states) < LONGEST_MATCH
        face = None if state.moves else chance.choice(FACES)
        act = setup.rules.play_roll if face else setup.rules.play_move
        action = face or chance.choice(state.moves)
        after, events = check_pure(partial(act, state, action), state)
        check_events(state, events, after)
        assert all(after.pieces[seat] == state.pieces[seat] for seat in state.placed)
        assert after.winners or after.turn not in after.placed
        check_words(setup, Play(state.turn, face, events), after)
        check_drawing(setup.presenter.board, state, events, after)
        states.append(after)

    assert state.winners in setup.rules.teams()
    assert state.turn in (state.placed[-1:] or state.winners)
    places = sorted(setup.turns.result(state).places)
    assert places == [*range(1, setup.seats + 1)] if setup.options["play_on"] else places[-1] == 2
    assert not state.moves
    choices = [each for each in states if len(each.moves) > 1]
    for each in (state, *sample(states, chance), *sample(choices, chance)):
        check_offers(setup, each)
        check_refusals(setup.turns, each)


def sample(states, chance):
    return chance.sample(states, min(len(states), SAMPLED_STATES))


def check_events(state, events, after):
    pieces = [list(steps) for steps in state.pieces]
    for travel in travels(events):
        assert pieces[travel.seat][travel.piece] == travel.origin != travel.target
        pieces[travel.seat][travel.piece] = travel.target
    assert pieces == [list(steps) for steps in after.pieces]


def check_words(setup, play, state):
    names = [f"<{seat}>" for seat in range(setup.seats)]
    assert names[play.seat] in setup.presenter.wording.narrate(play, names)
    assert setup.presenter.wording.prompt(state)
    assert len({setup.presenter.wording.offer(state, move) for move in state.moves}) == len(
        state.moves
    )
    for seat in {travel.seat for travel in travels(play.events)}:
        assert setup.presenter.wording.position(seat, state.pieces[seat])
        assert setup.presenter.wording.score(seat, state.pieces[seat])


def check_drawing(board, state, events, after):
    if after.pieces == state.pieces:
        return
    drawn = [spot for spots in spots_on(board, after.pieces) for spot in spots if spot]
    assert all(0 <= spot.x <= board.width and 0 <= spot.y <= board.height for spot in drawn)
    assert len({(spot.x, spot.y) for spot in drawn}) == len(drawn)
    for move in after.moves:
        assert board.point(move.seat, move.piece, move.origin)
        assert board.point(move.seat, move.piece, move.target)
    for travel in travels(events):
        if end := board.point(travel.seat, travel.piece, travel.target):
            assert board.path(travel)[-1] == end


def check_offers(setup, state):
    assert len({move.origin for move in state.moves}) == len(state.moves)
    for move in state.moves:
        after, events = setup.rules.play_move(state, move)
        assert travels(events)[0][1:] == move
        check_events(state, events, after)
    if state.moves:
        for level in BOT_ACTIONS.values():
            chosen = setup.game.choose(setup, state, level)
            assert chosen in state.moves
            assert setup.game.choose(setup, state, level) == chosen
    elif not state.winners:
        for face in FACES:
            after, events = setup.rules.play_roll(state, face)
            check_events(state, events, after)


def check_refusals(rules, state):
    if state.winners:
        faces, roll_code, move_code = range(8), "game_over", "game_over"
    elif state.moves:
        faces, roll_code, move_code = range(8), "move_expected", "illegal_move"
    else:
        faces, roll_code, move_code = (-1, 0, 7), "bad_face", "roll_expected"
    steps = [step for own in state.pieces for step in own]
    origins = set(range(min(steps) - 2, max(steps) + 3)) - {move.origin for move in state.moves}
    assert {refusal(throw, rules, state, (face,)) for face in faces} == {roll_code}
    assert {refusal(read, rules, state, f"move {origin}") for origin in origins} == {move_code}
    assert {roll_code, move_code} <= RULE_REFUSALS.keys()


def refusal(act, *arguments):
    try:
        act(*arguments)
    except Refused as refused:
        return refused.code
    return None


def travels(events):
    return [event for event in events if isinstance(event, Travel)]

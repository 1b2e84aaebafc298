from collections import Counter
from itertools import combinations
from random import Random

import pytest
from django.template.loader import render_to_string

from board_arcade.backgammon import layout
from board_arcade.backgammon.game import Backgammon
from board_arcade.backgammon.moves import dice_of
from board_arcade.backgammon.state import BAR, CHECKERS, OFF, Position, counts_of
from board_arcade.engine.contract import refereeing
from tests.support.looping import some

SETUP = Backgammon().set_up({}, 2)
RULES, PRESENTER = SETUP.rules, SETUP.presenter
NAMES = ["You", "Red"]
START = {24: 2, 13: 5, 8: 3, 6: 5}


def position(white, red, throw=None, turn=0):
    """Takes each seat's checkers by point. Those not given have been borne off."""
    sides = (Counter({**side, OFF: CHECKERS - sum(side.values())}) for side in (white, red))
    counts = tuple(counts_of(side.elements()) for side in sides)
    return Position(turn, counts, dice_of(*throw) if throw else ())


def labels(state):
    return [step.label for step in PRESENTER.steps(state)]


def take(state, *wanted):
    for label in wanted:
        (step,) = (step for step in PRESENTER.steps(state) if step.label == label)
        state = step.then
    return step


def line(state, faces, move=None):
    """The log's line for a throw, joined with the move that follows it."""
    played = refereeing.throw(RULES, state, faces)
    if move:
        moved = refereeing.act(RULES, played.after, RULES.read(played.after, f"move {move}"))
        played = moved._replace(faces=faces, events=played.events + moved.events)
    return PRESENTER.narrate(played, NAMES)


def contains(area, point):
    return area.x < point[0] < area.x + area.width and area.y < point[1] < area.y + area.height


def places(pieces):
    return sorted((piece.seat, piece.x, piece.y) for piece in pieces)


def places_after(motions, state):
    pieces = {piece[:2]: piece for piece in PRESENTER.pieces(state)}
    for motion in motions:
        x, y = motion.path[-1]
        pieces[motion.seat, motion.key] = pieces[motion.seat, motion.key]._replace(x=x, y=y)
    return places(pieces.values())


@pytest.fixture(scope="module")
def moves():
    """Every move of two random games."""
    chance, found = Random(3), []
    for _ in range(2):
        state = RULES.start(0)
        while not RULES.result(state):
            action = chance.choice(RULES.actions(state))
            found.append(refereeing.play_by_chance(RULES, state, action, chance))
            state = found[-1].after
    return [played for played in found if not played.faces]


def every_step(state):
    waiting, seen = [state], set()
    while waiting:
        state = waiting.pop()
        for step in PRESENTER.steps(state):
            yield state, step
            if step.then not in seen:
                seen.add(step.then)
                waiting.append(step.then)


def test_steps_lead_to_every_legal_move_and_to_nothing_else(moves):
    for played in moves:
        reached = set()
        for _, step in every_step(played.before):
            assert (step.action is None) == bool(labels(step.then))
            if step.action:
                reached.add(step.action)
                after, _ = RULES.act(played.before, step.action)
                assert PRESENTER.pieces(step.then) == PRESENTER.pieces(after)
        assert reached == set(RULES.actions(played.before))


def test_a_step_takes_the_top_checker_from_its_origin_to_its_target(moves):
    for played in moves:
        for step in some(PRESENTER.steps(played.before)):
            (piece,) = (
                piece
                for piece in PRESENTER.pieces(played.before)
                if piece.seat == played.seat and piece.key in step.keys
            )
            assert contains(step.origin, (piece.x, piece.y))
            assert contains(step.target, step.to)
            assert places_after(step.motions, played.before) == places(PRESENTER.pieces(step.then))


def test_motions_leave_every_checker_where_the_next_position_draws_it(moves):
    kinds = set()
    for played in moves:
        motions = list(PRESENTER.motions(played))
        kinds.update(motion.kind for motion in motions)
        assert places_after(motions, played.before) == places(PRESENTER.pieces(played.after))
    assert "captured" in kinds


def test_no_two_buttons_read_the_same(moves):
    for played in moves:
        state = played.before
        whole_turns = [PRESENTER.label(state, move) for move in RULES.actions(state)]
        for texts in (labels(state), whole_turns):
            assert len(set(texts)) == len(texts)


def test_each_checker_offers_its_higher_die_first():
    assert labels(position(START, START, (3, 6))) == [
        *("24 to 18", "24 to 21", "13 to 7", "13 to 10", "8 to 2", "8 to 5", "6 to 3")
    ]


def test_a_button_names_the_bar_a_hit_and_bearing_off():
    assert labels(position({BAR: 1, 6: 2}, {2: 1, 6: 2}, (2, 6))) == ["Bar to 23, hit"]
    assert labels(position({3: 2}, {6: 2}, (6, 5))) == ["Off from 3"]


def test_the_order_of_steps_makes_no_new_state():
    state = position(START, START, (6, 3))
    assert take(state, "13 to 7", "24 to 21").then == take(state, "24 to 21", "13 to 7").then


def test_prompts_and_pip_counts_follow_a_turn():
    state = position(START, START, (4, 4))
    assert PRESENTER.prompt(RULES.start(0)) == "Roll the dice to see who goes first."
    assert PRESENTER.prompt(state) == "Your turn. Play double 4."
    partway = take(state, "13 to 9").then
    assert PRESENTER.prompt(partway) == "Left to play: 4, 4, 4."
    assert PRESENTER.scores(partway) == ["163 pips", "167 pips"]
    done = take(partway, "13 to 9", "9 to 5", "9 to 5").then
    assert PRESENTER.prompt(done) == "Confirm your turn, or undo."


def test_a_turn_is_complete_when_the_rest_is_blocked():
    state = position({BAR: 2}, {6: 2}, (6, 3))
    assert PRESENTER.prompt(state) == "On the bar. Play 6 and 3."
    step = take(state, "Bar to 22")
    assert step.action == ((BAR, 22),)
    assert PRESENTER.prompt(step.then) == "No more moves. Confirm, or undo."


@pytest.mark.parametrize(
    ("state", "faces", "move", "expected"),
    [
        (RULES.start(0), (4, 4), None, "Both players rolled 4. A tie is thrown again."),
        (RULES.start(0), (2, 5), None, "You rolled 2. Red rolled 5 and went first."),
        (
            RULES.start(0),
            (3, 1),
            "8/5 6/5",
            "Red rolled 1. You rolled 3 and went first. You moved 8 to 5, 6 to 5.",
        ),
        (position(START, START), (1, 3), None, "You rolled 3 and 1."),
        (
            position(START, START, turn=1),
            (6, 6),
            "24/18 24/18 13/7 13/7",
            "Red rolled double 6: 1 to 7 twice, 12 to 18 twice.",
        ),
        (
            position({BAR: 1}, {2: 1, 5: 1}),
            (2, 3),
            "bar/23 23/20",
            "You rolled 3 and 2: bar to 23, 23 to 20. That hit 2 checkers.",
        ),
        (
            position({BAR: 2}, {6: 2}),
            (6, 3),
            "bar/22",
            "You rolled 6 and 3: bar to 22. The rest of the throw could not be played.",
        ),
        (
            position({BAR: 1}, {6: 2}),
            (6, 6),
            None,
            "You rolled double 6, and could not leave the bar.",
        ),
        (position({24: 1}, {7: 2}), (6, 6), None, "You rolled double 6, and could not move."),
    ],
)
def test_the_log(state, faces, move, expected):
    assert line(state, faces, move) == expected


def test_a_position_in_words_gives_every_checker_in_both_numberings():
    assert PRESENTER.positions(position({BAR: 1, 13: 2, 6: 7}, {1: 1})) == [
        "93 pips to go, 1 on the bar, 5 borne off. As White counts the points: 2 on 13, 7 on 6. "
        "As Red counts the points: 2 on 12, 7 on 19.",
        "1 pip to go, 0 on the bar, 14 borne off. As Red counts the points: 1 on 1. "
        "As White counts the points: 1 on 24.",
    ]


@pytest.mark.parametrize(
    ("loser", "words"),
    [
        ({6: 14}, "A single game, worth 1 point"),
        ({18: 15}, "A gammon, worth 2 points"),
        ({6: 14, 19: 1}, "A backgammon, worth 3 points"),
    ],
)
def test_the_outcome_names_the_kind_of_win(loser, words):
    won, _ = RULES.act(position({1: 1}, loser)._replace(dice=(2, 1)), ((1, 0),))
    assert PRESENTER.outcome(won).startswith(words)
    won, _ = RULES.act(position(loser, {1: 1})._replace(turn=1, dice=(2, 1)), ((1, 0),))
    assert PRESENTER.outcome(won).startswith(words)


@pytest.mark.parametrize("mover", [0, 1])
def test_the_log_counts_the_bar_and_the_tray_from_the_readers_side(mover):
    def lines(own, move):
        sides = (own, {6: 2})[:: -1 if mover else 1]
        state = position(*sides, (2, 1), turn=mover)
        played = refereeing.act(RULES, state, RULES.read(state, f"move {move}"))
        return [PRESENTER.narrate_for(played, "XX", seat) for seat in (mover, 1 - mover)]

    assert lines({BAR: 1, 13: 1}, "bar/23 13/12") == [
        "X moved bar to 23, 13 to 12.",
        "X moved bar to 2, 12 to 13.",
    ]
    assert lines({2: 2, 1: 1}, "2/off 1/off") == [
        "X moved off from 2, off from 1.",
        "X moved off from 23, off from 24.",
    ]


@pytest.mark.parametrize(
    ("throw", "steps", "spent"),
    [
        ((3, 6), ["13 to 7"], [0, 1]),
        ((6, 3), ["13 to 7"], [1, 0]),
        ((6, 3), ["13 to 10", "13 to 7"], [1, 1]),
        ((2, 2), ["13 to 11"], [0.5, 0]),
        ((2, 2), ["13 to 11"] * 2, [1, 0]),
        ((2, 2), ["13 to 11"] * 3, [1, 0.5]),
        ((2, 2), ["13 to 11"] * 4, [1, 1]),
    ],
)
def test_each_step_spends_its_own_die(throw, steps, spent):
    assert PRESENTER.spent_dice(take(position({13: 5}, {6: 2}, throw), *steps).then) == spent


def test_only_tall_stacks_and_the_tray_show_a_count():
    pieces = PRESENTER.pieces(position({6: 7, 5: 5}, {6: 5, 5: 5, 4: 5}))
    on_top = {piece.key.partition(".")[0]: piece.label for piece in pieces if piece.seat == 0}
    assert on_top == {"0": "3", "5": "", "6": "7"}


def test_tap_areas_never_overlap_and_hold_the_tallest_stack():
    for seat in (0, 1):
        areas = [layout.area(seat, point) for point in range(BAR + 1)]
        for point, area in enumerate(areas):
            assert all(contains(area, piece[2:4]) for piece in layout.stack(seat, point, CHECKERS))
        for one, other in combinations(areas, 2):
            across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
            down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
            assert across <= 0 or down <= 0


def test_the_two_seats_count_the_same_points_in_opposite_directions():
    for point in range(1, BAR):
        assert layout.area(0, point) == layout.area(1, BAR - point)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_seat_sees_its_own_numbers_beside_its_points(seat):
    art = PRESENTER.art()
    drawn = render_to_string(
        PRESENTER.template, {"art": art, "upright": -90 * PRESENTER.facing(seat)}
    )
    # The other seat's numbers show only when the two share a device.
    drawn = drawn.partition("data-spare")[0]
    for point, x, y in some(art["views"][2 * seat]["numbers"]):
        assert drawn.count(f">{point}</text>") == 1
        assert f'({x} {y})"><g class="ba-gammon-readable"><text>{point}</text>' in drawn
        assert layout.spot(seat, point, 1)[0] == (layout.WIDTH - x if seat else x)
        assert (y > layout.HEIGHT / 2) == (point <= 12)


def test_the_guide_s_pictures_show_what_their_captions_say():
    def first_steps(name, die):
        return labels(PRESENTER.illustrations()[name]._replace(dice=(die,)))

    assert [first_steps("entering", die) for die in range(1, 7)] == [
        *(["Bar to 24"], ["Bar to 23, hit"], ["Bar to 22"], [], [], [])
    ]
    assert first_steps("bearing_off", 6) == ["Off from 5"]
    assert first_steps("bearing_off", 3) == ["5 to 2", "4 to 1"]
    for state in PRESENTER.illustrations().values():
        assert list(map(sum, state.counts)) == [CHECKERS, CHECKERS]


def test_a_hint_gives_a_move_and_its_reason():
    move, sentence = SETUP.game.hint(SETUP, position({2: 1, 1: 1}, {6: 2}, (2, 1)))
    assert (sorted(move), sentence) == ([(1, OFF), (2, OFF)], "It wins the game.")

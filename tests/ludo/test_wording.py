"""What a sighted player reads: buttons, the log, and why a piece cannot move."""

import re
from random import Random

import pytest

from board_arcade.engine.contract import refereeing
from board_arcade.engine.registry import installed_games
from tests.support.looping import some

LUDO = installed_games()["ludo"]
PARCHIS, WALLS, TEAMS = {"board": "parchis"}, {"walls": True}, {"teams": True}
NAMES = ["Ana", "Bo", "Cy", "Di"]


def rolled(options, pieces, face):
    """Pieces that are not listed are in the yard. A lone rival's step 0 is our 26, or 34."""
    setup = LUDO.set_up(options, len(pieces))
    start = setup.turns.arrange(0, [[*own, *[-1] * (4 - len(own))] for own in pieces])
    return setup, refereeing.throw(setup.turns, start, (face,))


def with_move(setup, roll, origin):
    moved = refereeing.act(setup.turns, roll.after, setup.turns.read(roll.after, f"move {origin}"))
    return moved._replace(faces=roll.faces, events=roll.events + moved.events)


@pytest.mark.parametrize(
    ("options", "pieces", "face", "shown", "name"),
    [
        ({}, [[17], []], 1, "Piece 1: 1 ahead", "Piece 1: 18 to 19"),
        ({}, [[], []], 6, "Piece 1: comes out", "Piece 1: yard to 1"),
        ({}, [[4], []], 4, "Piece 1: to the star", "Piece 1: 5 to 9"),
        ({}, [[9], []], 4, "Piece 1: to a start square", "Piece 1: 10 to 14"),
        ({}, [[25], [1]], 2, "Piece 1: captures Yellow", "Piece 1: 26 to 28, captures Yellow"),
        ({}, [[1, 3], []], 2, "Piece 1: makes a pair", "Piece 1: 2 to 4"),
        ({}, [[6, 8], []], 2, "Piece 1: to the star", "Piece 1: 7 to 9"),
        (WALLS, [[1, 3], []], 2, "Piece 1: makes a wall", "Piece 1: 2 to 4"),
        ({}, [[49], []], 3, "Piece 1: into the lane", "Piece 1: 50 to lane 2"),
        ({}, [[51], []], 3, "Piece 1: 3 ahead", "Piece 1: lane 1 to lane 4"),
        ({}, [[53], []], 3, "Piece 1: goes home", "Piece 1: lane 3 to home"),
        (TEAMS, [[56] * 4, [], [1], []], 2, "Piece 1: Yellow, 2 ahead", "Piece 1: 2 to 4"),
        (
            TEAMS,
            [[12], [1], [], [27]],
            2,
            "Piece 1: captures both",
            "Piece 1: 13 to 15, captures Green, captures Blue",
        ),
        (PARCHIS, [[1], []], 2, "Piece 1: to square 8", "Piece 1: 6 to 8"),
        (PARCHIS, [[1, 3], []], 2, "Piece 1: makes a blockade", "Piece 1: 6 to 8"),
        (PARCHIS, [[63], []], 2, "Piece 1: into the lane", "Piece 1: 68 to lane 2"),
    ],
)
def test_a_button_shows_what_happens_and_keeps_its_accessible_name(
    options, pieces, face, shown, name
):
    setup, roll = rolled(options, pieces, face)
    step = next(iter(setup.presenter.steps(roll.after)))
    assert (f"{step.brief}: {step.remark}", step.label) == (shown, name)
    assert setup.presenter.label(roll.after, step.action) == shown


@pytest.mark.parametrize(
    ("options", "pieces", "face", "line"),
    [
        ({}, [[12], []], 2, "rolled 2 and moved piece 1."),
        ({}, [[4], []], 4, "rolled 4 and moved piece 1 to the star."),
        (PARCHIS, [[1], []], 2, "rolled 2 and moved piece 1 from 6 to 8."),
        (PARCHIS, [[63], []], 2, "rolled 2 and moved piece 1 into the lane."),
        (PARCHIS, [[64], []], 1, "rolled 1 and moved piece 1."),
        ({}, [[1, 7], []], 6, "piece 1. Pieces 1 and 2 form a pair. Another roll follows."),
        (WALLS, [[1, 3], []], 2, "moved piece 1. Pieces 1 and 2 form a wall."),
        ({}, [[6, 8], []], 2, "to the star."),
        ({}, [[1, 3, 3], []], 2, "moved piece 1."),
        (PARCHIS, [[5, 20, 7], []], 2, "from 10 to 12. Pieces 1 and 3 form a blockade."),
        (
            PARCHIS,
            [[33, 1], [1, 6, 6]],
            2,
            "That earns a count of 20. Red's blockade stops piece 1.",
        ),
    ],
)
def test_the_log_says_where_a_piece_went_and_what_it_formed(options, pieces, face, line):
    setup, roll = rolled(options, pieces, face)
    assert setup.presenter.narrate(with_move(setup, roll, pieces[0][0]), NAMES).endswith(line)


@pytest.mark.parametrize(
    ("options", "pieces", "face", "reason"),
    [
        ({}, [[2, 25], [1, 1]], 2, " Yellow's pair stops piece 2 from landing."),
        ({}, [[2, 25], [1, 1]], 3, ""),
        (WALLS, [[2, 25, 24], [1, 1]], 4, " Yellow's wall stops pieces 2 and 3."),
        (WALLS, [[2, 25], [0, 0]], 4, ""),
        (PARCHIS, [[2, 33], [1, 1]], 4, " Red's blockade stops piece 2."),
        (PARCHIS, [[20, 20, 18], []], 4, " Yellow's blockade stops piece 3."),
        (PARCHIS, [[2, 32, 34], [0]], 2, " A full square stops piece 2."),
        (PARCHIS, [[2, 32, 34], [0, 1, 1]], 4, " Red's blockade stops pieces 2 and 3."),
        (PARCHIS, [[20, 0, 0], []], 5, " The exit is full, so no piece can come out."),
        (PARCHIS, [[2, 70], []], 4, ""),
    ],
)
def test_the_log_says_what_stops_some_pieces_before_and_after_the_move(
    options, pieces, face, reason
):
    setup, roll = rolled(options, pieces, face)
    assert setup.presenter.narrate(roll, NAMES) == f"Ana rolled {face}.{reason}"
    joined = setup.presenter.narrate(with_move(setup, roll, pieces[0][0]), NAMES)
    assert joined.partition(".")[2] == reason


def test_a_move_on_a_line_of_its_own_says_how_far_it_went():
    setup, roll = rolled({}, [[12], []], 2)
    moved = with_move(setup, roll, 12)._replace(faces=())
    assert setup.presenter.narrate(moved, NAMES) == "Ana moved piece 1 by 2 squares."


@pytest.mark.parametrize("face", [1, 6])
def test_a_wall_is_named_when_only_a_piece_in_the_yard_can_move(face):
    setup, roll = rolled({**WALLS, "enter_on_one": True}, [[26], [1, 1]], face)
    assert setup.presenter.narrate(roll, NAMES).endswith("Yellow's wall stops piece 1.")


@pytest.mark.parametrize("options", [{}, TEAMS, WALLS])
def test_a_whole_game_of_ludo_never_shows_a_squares_number(options):
    setup, chance = LUDO.set_up(options, 4), Random(1)
    state, shown = setup.turns.start(0), set()
    while actions := refereeing.offered(setup.turns, state):
        for step in setup.presenter.steps(state):
            assert step.label.startswith(step.brief)
            shown |= {step.brief, step.remark}
        played = refereeing.play_by_chance(setup.turns, state, chance.choice(actions), chance)
        shown.add(setup.presenter.narrate(played, NAMES))
        state = played.after
    # Only pieces and faces are numbered.
    for words in some(shown):
        assert not re.search(r"[07-9]|\d\d|lane \d|\d to \d", words)

import pytest

from board_arcade.engine.contract import refereeing
from board_arcade.four.bots.tactics import blocks, safe
from board_arcade.four.cells import each, landings
from board_arcade.four.presenter import FourPresenter
from board_arcade.four.rules import Drop
from tests.support.four_in_a_row import DRAW, RULES, TWO_LINES, after

PRESENTER = FourPresenter(RULES)


def test_a_disc_falls_from_above_the_board_to_the_landing_that_its_step_marked():
    state = after("44")
    step = list(PRESENTER.steps(state))[3]
    played = refereeing.act(RULES, state, step.action)
    [motion] = PRESENTER.motions(played)
    [disc] = set(PRESENTER.pieces(played.after)) - set(PRESENTER.pieces(state))
    (start_x, start_y), end = motion.path
    assert (motion.kind, motion.seat, motion.key) == ("drop", 0, disc.key)
    assert end == step.to == (start_x, disc.y)
    assert start_y < min(piece.y for piece in PRESENTER.pieces(after(DRAW)))
    assert (step.label, step.brief) == ("Column 4, row 3", "4")
    assert PRESENTER.narrate(played, ["Ana", "Bo"]) == "Ana dropped a disc in column 4, row 3."


def test_a_columns_whole_height_takes_taps_unless_it_is_full():
    steps = list(PRESENTER.steps(after("333333")))
    assert [step.action.column for step in steps] == [0, 1, 3, 4, 5, 6]
    for step in steps:
        x, y, width, height = step.target
        assert (x + width / 2, y, height) == (step.to[0], 0, PRESENTER.height)


def test_the_whole_position_in_words():
    assert PRESENTER.positions(after("")) == ["no discs on the board"] * 2
    assert PRESENTER.positions(after("44417")) == [
        "column 4, rows 1, 3; column 7, row 1",
        "column 1, row 1; column 4, row 2",
    ]


@pytest.mark.parametrize(
    ("columns", "seat", "lines", "sentence"),
    [
        ("17273757", 1, ["7.1 7.2 7.3 7.4"], "A line in column 7."),
        ("112244553", 0, ["1.1 2.1 3.1 4.1 5.1"], "A line in row 1, from column 1 to 5."),
        (
            TWO_LINES,
            0,
            ["3.1 3.2 3.3 3.4", "3.4 4.3 5.2 6.1"],
            "A line in column 3. A diagonal from column 3 to 6.",
        ),
        (DRAW, None, [], "The board is full, and nobody has four in a row."),
    ],
)
def test_every_winning_line_is_marked_and_described(columns, seat, lines, sentence):
    state = after(columns)
    assert PRESENTER.marks(state) == [("line", seat, line.split()) for line in lines]
    assert PRESENTER.outcome(state) == sentence


def test_the_guides_pictures_show_what_their_captions_say():
    def columns(cells):
        return [Drop.into(cell).column + 1 for cell in each(cells)]

    diagonal, draw, open_ends, gift = PRESENTER.illustrations().values()
    assert RULES.result(diagonal).winners == (0,)
    assert PRESENTER.outcome(diagonal) == "A diagonal from column 2 to 5."
    assert RULES.result(draw).places == (1, 1)
    assert (open_ends.turn, columns(blocks(open_ends))) == (1, [2, 6])
    assert (gift.turn, columns(landings(gift.filled) & ~safe(gift))) == (1, [5])

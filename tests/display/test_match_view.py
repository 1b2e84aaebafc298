"""The log's lines, what counts as a pair, and the length of the bots' pauses."""

import pytest

from board_arcade.display.match_view import view_of
from scripts.measure_pace import measure
from tests.support.deciding import T0, Bench


@pytest.mark.parametrize("board", ["ludo", "parchis"])
def test_a_roll_and_its_move_share_a_line_whether_or_not_lines_are_reused(board):
    bench = Bench("Ana", game="ludo", solo=True, board=board, quick=True).start()
    previous, shared_lines = None, 0
    while not bench.match.position.winners:
        bench.play_until(lambda match, seen=bench.match.actions: match.actions > seen)
        view = view_of(bench.match, T0, previous=previous)
        assert view == view_of(bench.match, T0)
        rolls = sum(tally.dice for tally in bench.match.tallies)
        assert min(rolls, 4) <= len(view.scene.log) <= 4

        *earlier, latest = bench.match.recent
        if not latest.faces and earlier[-1].faces:
            rolls_line, line = previous.scene.log[-1], view.scene.log[-1]
            assert view.scene.log[:-1] == previous.scene.log[:-1]
            assert f" rolled {earlier[-1].faces[0]}" in line["text"] != rolls_line["text"]
            shared_lines += 1
        elif previous:
            # A roll, or a count of 10 or 20 that no roll came before, starts a line.
            assert view.scene.log[-2] == previous.scene.log[-1]
        previous = view
    assert shared_lines > 20


@pytest.mark.parametrize(
    ("board", "step", "holds"),
    [
        ("ludo", 3, True),
        ("ludo", 8, False),
        ("ludo", 52, False),
        ("ludo", -1, False),
        ("parchis", 7, True),
        ("parchis", 71, False),
    ],
)
def test_two_pieces_are_bound_only_where_that_hinders_someone(board, step, holds):
    wording = Bench("Ana", game="ludo", board=board).match.setup.presenter.wording
    assert [bond.pieces for bond in wording.bonds(0, (step, 20, step, 30))] == [(0, 2)] * holds


def test_three_bots_pause_about_five_seconds_and_a_quick_game_about_ten_minutes(settings):
    settings.BOARD_ARCADE = {}
    seconds, minutes = measure("ludo", quick=True)
    assert 4 <= seconds <= 6
    assert 7 <= minutes <= 13


def test_a_forced_move_is_listed_but_not_awaited():
    def is_forced(match):
        return len(match.position.moves) == 1

    match = Bench("Ana", "Bo", game="ludo", seats=2).start().play_until(is_forced).match
    view = view_of(match, T0)
    assert view.awaits is None
    assert [offer["from"] for offer in view.moves] == [match.position.moves[0].origin]

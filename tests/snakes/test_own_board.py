import re
from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from board_arcade.engine.contract.rules import BadSetup
from board_arcade.models import Listing
from board_arcade.snakes.examples import examples
from board_arcade.snakes.game import Snakes
from board_arcade.snakes.layouts import STANDARD, Layout, mean_turns
from board_arcade.snakes.random_layouts import fair_layout
from board_arcade.snakes.rules import SnakesRules

CLEAN = "3-22 8-30 17-4"
WALL = " ".join(f"{head}-10" for head in range(41, 47))


def stored(text, **options):
    return Snakes().set_up({"jumps": text, **options}, 2).options["jumps"]


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN,
        " 17-4,3-22;  8-30. ",
        "3 → 22, 8→30, 17 -> 4",
        "3 to 22 and 8 TO 30\n17to4",
        "3\u201322 8 \u2014 30 17\u22124",
        "\ufeffFrom,To\r\n3,22\r\n\r\n8,30\r\n17,4\r\n,\r\n",
        'Board 2026\n"Start square";"End square"\n"3";"22"\n"8";"30"\n"17";"4"',
        "start\tend\n3.0\t22.0\n08\t30\n17\u00a0\t4",
        "```csv\n# Saved 2026-01-02\n3,22,short\n8,30,\n17,4,the first one\n```",
        "Escalera del 3 al 22\nladder from 8 up to 30\nSerpiente del 17 al 4",
        "From (1-100)\tTo (1-100)\n3\t22\n8\u2e3a30\n17\t4",
        "End square;Start square\n22;3\n30;8\n4;17",
        "To Ana, from Gran\nFrom,To\n3,22\n8,30\n17,4",
        "To, From, Notes\n22, 3, short\n30, 8,\n4, 17, added in 2024",
        "Type,To,From\nLadder,22,3\nLadder,30,8\nSnake,4,17",
        'No.;Notes;Hasta;Desde\n1;"long; thin";22;3\n2;;30,0;8,0\n3;;4;17',
        "| To | From |\n|---|---|\n| 22 | 3 |\n| 30 | 8 |\n| 4 | 17 |",
        "# To, From\n22,3\n30,8\n4,17",
        "To From\n22 3\n30 8\n4 17",
        "Ladders\nTo,From\n22,3\n30,8\n\nSnakes\nFrom,To\n17,4",
        "Snakes and Ladders\n3 22\n8 30\n17 4",
        "Snakes: 17-4\nSnakes and ladders: 3-22, 8-30",
        "3-22 (ladder)\nsnake 17-4\n8-30",
        "# Board 2\nSnakes and Ladders for Ana\nFrom,To,Type\n3,22,L\n8,30,Ladder 2\n17,4,a snake",
        "From,To,Note\n3,22,Skips the big snake\n8,30,Climb from 8 to 30\n17,4,Foot of the ladder",
        "From,To,Type,Notes\n3,22,Ladder 1,past a snake\n8,30,,snakes and ladders\n17,4,S,",
        "Ladder,3,22\nLadder,8,30\nSnake,17,4",
        '{"3": 22, "8": 30, "17": 4}',
        "To\tFrom\n22\t3\n30\t8\n4\t17",
        "Ladders:\n- 3-22\n- 8-30\nSnakes: from 17 to 4",
        "\uff13-22 (8, 30) {17: 4}",
    ],
)
def test_a_list_is_read_however_it_is_written(typed):
    assert stored(typed) == CLEAN


@pytest.mark.parametrize("typed", ["", " \r\n", "\ufeff"])
def test_nothing_means_the_standard_board(typed):
    assert stored(typed) == ""
    assert Snakes().set_up({"jumps": typed}, 2).rules.layout == STANDARD


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("0-5 3-22 7-101", "Squares run from 1 to 100: 0-5, 7-101."),
        ("100-4", "Nothing can start on 100: 100-4."),
        ("3-22 9-9", "cannot end where it starts: 9-9."),
        ("3-22 8-30 3-40", "Only one can start on a square: 3-22, 3-40."),
        ("3-22 8-30 22-5", "cannot end where another starts: 3-22, 22-5."),
        (
            " ".join(f"{n}-{n + 40}" for n in range(1, 32)),
            "31 snakes and ladders, and the limit is 30",
        ),
        (WALL, "never reach 100 from these squares: 0 to 40."),
        (f"1-50 {WALL}", "never reach 100 from these squares: 2 to 40."),
        ("3-22\n8-", "Line 2 is not a list of pairs such as 3-22: “8-”."),
        ("L3 22\n8 30", "Line 1"),
        ("rope from 3 until 22\n8-30", "Line 1"),
        ("3-22-8", "Line 1"),
        ("3-2O", "Line 1"),
        ("-3-22", "Line 1"),
        ("3.5-22", "Line 1"),
        ("1,3,22\n2,8,30", "Line 1"),
        ("3-22\neight to thirty", "Line 2"),
        (f"{CLEAN} " * 9 + "5-x", "17-4 5-x”"),
        ("three to twenty", "Line 1"),
        ("From,To", "There is no pair of squares here."),
        ("Mar-22\n8-30", "“Mar-22”. A spreadsheet may have turned a pair into a date."),
        ("8-30\n22-mar", "into a date"),
        ("3/22/2026\n8-30", "into a date"),
        ("From,To\nMar-22,\n8,30", "into a date"),
        ("Snakes: 4-17", "Line 1 has a snake that goes up: 4-17."),
        ("## Snakes\n17-4\n\n13,34", "Line 4 has a snake that goes up: 13-34."),
        ("Escaleras: 3-22, 30-8", "Line 1 has a ladder that goes down: 30-8."),
        ("Type,From,To\nSnake,4,17", "Line 2 has a snake that goes up"),
        ("4,17,snake", "a snake that goes up"),
        ("4-17 (snake)", "a snake that goes up"),
        ("22 up to 3", "a ladder that goes down"),
        ("4-17 snake, 22-3 ladder", "Line 1"),
        ("3,8,17,62\n22,30,4,43", "put a pair in each row"),
        ("From,3,8\nTo,22,30", "Line 1"),
        ("to 22 from 3", "Line 1"),
        ("Top,Bottom\n22,3\n17,4", "“Top,Bottom”. To paste a table"),
        ("Nach;Von\n22;3", "head its columns From and To"),
        ("Snakes,Ladders\n17,3\n62,8", "Line 1"),
        ("From,To,From,To\n3,22,17,4", "Line 1"),
        ("From,To,Head,Tail\n3,22,17,4", "Line 2 is not one start and one end"),
        ("From,To,,\n3,22,17,4", "Line 2 is not one start and one end"),
        ("To,From\n22,3\n8-30", "Line 3"),
        ("Name,From,To\nA,3,22\nB,8,30\nTotal,11,52", "Line 4"),
        ("Ladder,3,2x\nType,From,To\nSnake,17,4", "Line 1"),
        ("Ladders: 3-22, 8-30 (long)\nFrom,To\n17,4", "Line 1 is not a list of pairs"),
        ("Ladders: 8-3O\nFrom,To\n17,4", "Line 1 is not a list of pairs"),
        ("Also 8-30\nFrom,To\n17,4", "Line 1 is not a list of pairs"),
        ("Mar-22\nFrom,To\n17,4", "into a date"),
        ("Mar-2022\nFrom,To\n17,4", "into a date"),
        ("Board 2\nFrom,To\n17,4", "If it is a title, put # and a space before it."),
        ("My snakes\nFrom,To\n4,17", "Line 1"),
        ("From,To,Notes\n3,22,and 8-30", "Line 2 is not one start and one end"),
        ("From,To,Type\n4,17,Snake 1", "Line 2 has a snake that goes up"),
        ("From,To,Type\n4,17,a snake", "Line 2 has a snake that goes up"),
        ("From,To,Type\n4,17,S", "Line 2 has a snake that goes up"),
        ("Name,From,To\nladder_2,30,8", "Line 2 has a ladder that goes down"),
        ("4,17,a snake", "Line 1 has a snake that goes up"),
        ("From,To,Type\n4,17,chute", "Line 2 must call its pair either a snake or a ladder."),
        ("4,17,snake by the ladder", "Line 1 must call its pair either"),
        ("3:22:00", "Line 1"),
        ("3-22\0", "null character"),
        ("3-22 " * 1001, "longer than the limit of 5000"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_an_impossible_board_is_refused_with_what_is_at_fault(typed, problem):
    with pytest.raises(BadSetup, match=re.escape(problem)):
        stored(typed)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("loaded", "meaning"),
    [
        (CLEAN, CLEAN),
        ("", ""),
        ("My board\n3 22 8 30\nLadders: 17-4", CLEAN),
        ("To,From\n22,3\n30,8\n4,17", CLEAN),
        ("To,From,Notes\n3,22,a\n8,30,b\n17,4,c", CLEAN),
    ],
)
def test_a_board_that_a_fixture_stored_as_pasted_keeps_its_meaning(loaded, meaning):
    snakes = Listing.objects.filter(game="snakes")
    snakes.update(options={"jumps": loaded, "bounce": True})
    migration = import_module("board_arcade.migrations.0021_boards_in_one_spelling")
    migration.rewrite_boards(apps, SimpleNamespace(connection=connection))
    assert (snakes.get().preset["jumps"], snakes.get().preset["bounce"]) == (meaning, True)


def test_a_trap_counts_only_if_a_counter_can_reach_it():
    """Ladders carry everyone past the first wall. Only a bounce lands on the snake on 98."""
    over = " ".join(f"{foot}-99" for foot in range(1, 7))
    assert stored(f"{over} {WALL} 98-20")
    with pytest.raises(BadSetup, match="never reach 100"):
        stored(f"{over} {WALL} 98-20", bounce=True)


@pytest.mark.parametrize("bounce", [False, True])
@pytest.mark.parametrize("six_again", [False, True])
def test_the_mean_agrees_with_the_rules_themselves(bounce, six_again):
    """Adds up the chance that each further turn is needed."""
    layout = Layout.of([(4, 80), (30, 85), (96, 70)])
    rules = SnakesRules(2, layout, bounce=bounce, six_again=six_again)
    after = {
        square: [rules.play_roll(rules.start(0, [[square], [0]]), face)[0] for face in range(1, 7)]
        for square in range(100)
    }
    chances, turns = {0: 1.0}, 0.0
    while sum(chances.values()) > 1e-9:
        before, chances = chances, {}
        for square, chance in before.items():
            for state in after[square]:
                turns += chance / 6 * bool(state.winners or state.turn)
                if not state.winners:
                    chances[state.pieces[0][0]] = chances.get(state.pieces[0][0], 0) + chance / 6
    assert mean_turns(layout, bounce, six_again) == pytest.approx(turns, abs=1e-6)


def test_an_endless_board_gets_a_warning_and_no_playing_time():
    heads = [head for first in range(10, 90, 15) for head in range(first, first + 5)]
    game = Snakes()
    setup = game.set_up({"jumps": " ".join(f"{head}-1" for head in heads)}, 2)
    assert "few players will finish" in [*game.options[-1].describe(setup)][-1]
    assert (game.typical_minutes(setup.options), game.typical_minutes(game.complete({}))) == (
        None,
        5,
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_random_board_is_accepted_and_about_as_long_as_the_standard_one(seed):
    layout = fair_layout(Random(seed))
    assert stored(str(layout), bounce=True) == str(layout) != str(fair_layout(Random(seed + 8)))
    assert (len(layout.ladders), len(layout.snakes)) == (8, 9)
    assert len({*layout.jumps, *layout.jumps.values()}) == 34
    assert 36.1 < mean_turns(layout) < 44.3


@pytest.mark.parametrize("bounce", [False, True])
@pytest.mark.parametrize("text", [str(STANDARD), "1-100", "2-1 3-50 99-5", "98-7 96-100"])
def test_the_guides_examples_are_what_the_rules_do(text, bounce):
    rules = Snakes().set_up({"jumps": text, "bounce": bounce}, 2).rules
    shown = {kind: each for kind, each in examples(rules.layout, bounce).items() if each}
    assert ("ladder" in shown, "snake" in shown) == tuple(map(bool, rules.layout))
    for kind, (square, face, _, end) in shown.items():
        state, _ = rules.play_roll(rules.start(0, [[square], [0]]), face)
        assert state.pieces[0] == (100 if kind == "finish" else end,)

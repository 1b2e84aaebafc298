import json
from random import Random

import pytest

from board_arcade.dominoes.game import Dominoes
from board_arcade.dominoes.rules import BY_NAME, DominoRules
from board_arcade.dominoes.state import TILES, Table
from board_arcade.engine.contract import refereeing
from board_arcade.engine.contract.rules import BadSetup, Result
from board_arcade.engine.records.replaying import trace
from tests.support.dominoes import TWO_HANDS, cards


def traced(tiles, *actions, players=2):
    deal = " ".join(["deal", *tiles])
    return trace(json.dumps({"game": "dominoes", "players": players, "actions": [deal, *actions]}))


def after(rules, action, *hands, stock="", points=None):
    """The state after seat 0 acts on a line that has a 6 at each end."""
    *held, rest = (tuple(BY_NAME[name] for name in each.split()) for each in (*hands, stock))
    state = Table(0, points or (0,) * len(hands), tuple(held), rest, ((6, 6),))
    return rules.act(state, rules.read(state, action))[0]


@pytest.mark.parametrize(
    ("hands", "seat", "lead"),
    [
        (TWO_HANDS, 0, "6-6"),
        (("6-5 6-4 6-3 6-2 6-1 6-0 5-4", "0-0 5-3 5-2 5-1 5-0 4-3 4-2"), 1, "0-0"),
        (("5-4 1-0 2-0 2-1 3-0 3-1 3-2", "6-3 4-0 4-1 4-2 4-3 5-0 5-1"), 1, "6-3"),
    ],
)
def test_the_highest_double_leads_or_else_the_most_pips_and_then_the_higher_end(hands, seat, lead):
    dealt, led = traced(cards(*hands), f"play {lead}")["steps"]
    assert (dealt["turn"], dealt["legal"]) == (seat, [f"play {lead}"])
    assert (led["turn"], led["ends"]) == (1 - seat, list(map(int, lead.split("-"))))


def test_a_tile_that_fits_both_ends_is_legal_on_both_and_is_turned_to_match():
    _, led, played = traced(cards(*TWO_HANDS), "play 6-6", "play 6-3 left")["steps"]
    assert led["legal"] == ["play 6-3 left", "play 6-3 right"]
    assert (played["line"], played["ends"]) == (["3-6", "6-6"], [3, 6])


def test_a_seat_that_cannot_play_draws_from_the_top_until_it_can():
    tiles = cards(TWO_HANDS[0], "5-4 5-3 4-3 3-3 2-2 1-0 0-0", stock="1-1 6-1")
    _, led, first, second = traced(tiles, "play 6-6", "draw", "draw")["steps"]
    assert led["legal"] == first["legal"] == ["draw"]
    assert (second["turn"], second["legal"]) == (1, ["play 6-1 left", "play 6-1 right"])
    assert len(second["stock"]) == 12


@pytest.mark.parametrize(
    "actions",
    [
        ["play 5-5"],
        ["play 6-6 left"],
        ["play 6-6", "draw"],
        ["play 6-6", "pass"],
        ["play 6-6", "play 6-3"],
        ["play 6-6", "play 6-5 left"],
        ["play 6-6", "roll 3"],
        ["play 6-6", "deal " + " ".join(BY_NAME)],
    ],
)
def test_the_last_action_is_refused(actions):
    assert traced(cards(*TWO_HANDS), *actions)["error"]["at"] == len(actions)


@pytest.mark.parametrize("tiles", [cards()[1:], ["6-6", *cards()[1:]], [*cards(), "7-7"], []])
def test_a_deal_needs_each_tile_once(tiles):
    assert "A deal has these 28" in traced(tiles)["error"]["message"]


def test_going_out_scores_the_others_pips_and_beats_the_double_blank():
    rules = DominoRules(3)
    state = after(rules, "play 6-1 left", "6-1", "5-4 2-2", "0-0")
    assert rules.result(state) == Result((1, 3, 2), (13, 0, 0))


def test_a_hand_ends_at_once_when_the_last_draw_leaves_nobody_a_play():
    rules = DominoRules(2)
    state = after(rules, "draw", "1-0", "5-5", stock="2-1")
    assert rules.result(state) == Result((1, 2), (10, 0))


def test_a_seat_passes_while_another_can_play():
    rules = DominoRules(2)
    state = after(rules, "pass", "1-0", "6-5 5-5")
    assert (rules.result(state), state.turn) == (None, 1)


def test_a_tie_for_fewest_pips_scores_nothing_and_shares_first_place():
    rules = DominoRules(3)
    state = after(rules, "draw", "1-0", "5-5", "4-0", stock="2-1")
    assert rules.result(state) == Result((1, 3, 1), (0, 0, 0))


def test_partners_count_their_pips_together_and_both_score_the_other_teams():
    rules = DominoRules(4, in_teams=True)
    blocked = after(rules, "draw", "0-0", "2-2", "5-5", "3-1", stock="1-0")
    assert rules.result(blocked) == Result((2, 1, 2, 1), (0, 11, 0, 11))
    out = after(rules, "play 6-1 left", "6-1", "2-2", "5-5", "3-1")
    assert rules.result(out) == Result((1, 2, 1, 2), (8, 0, 8, 0))
    with pytest.raises(BadSetup, match="four players"):
        Dominoes().set_up({"teams": True}, 3)


def test_a_match_deals_again_until_a_seat_has_its_points():
    rules = DominoRules(2, goal=50)
    short = after(rules, "play 6-1 left", "6-1", "5-4", points=(40, 45))
    assert (rules.result(short), short.points) == (None, (49, 45))
    assert refereeing.deal(rules, short, tuple(cards(*TWO_HANDS))).after.points == (49, 45)
    assert rules.result(after(rules, "play 6-1 left", "6-1", "5-5", points=(40, 45))) == Result(
        (1, 2), (50, 45)
    )


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_random_play_keeps_every_tile_and_a_line_that_matches(seats):
    rules, chance = DominoRules(seats, goal=100), Random(seats)
    state = rules.start(0)
    while actions := refereeing.offered(rules, state):
        state = refereeing.play_by_chance(rules, state, chance.choice(actions), chance).after
        laid = [(max(tile), min(tile)) for tile in state.line]
        assert sorted([*laid, *state.stock, *sum(state.hands, ())]) == sorted(TILES)
        assert all(a[1] == b[0] for a, b in zip(state.line, state.line[1:], strict=False))

"""A board on which a match could go on for too long is refused, unless it is already stored."""

from collections import defaultdict
from random import Random

import pytest
from django.contrib.auth.models import User

from board_arcade.engine.contract.refereeing import LONGEST_MATCH
from board_arcade.engine.contract.rules import BadSetup
from board_arcade.hosting import Bot, open_table
from board_arcade.models import Listing, Table
from board_arcade.snakes import random_layouts
from board_arcade.snakes.game import Snakes
from board_arcade.snakes.layouts import GOAL, STANDARD, Layout, turns_from_each_square
from tests.support.listings import set_listing
from tests.support.staging import Guest, stage
from tests.support.visiting import path_of

SLUG = "snakes-and-ladders"
OWN_BOARD = Snakes.options[-1]


def rows_of_snakes(*firsts, length=5, tail=1):
    return " ".join(f"{head}-{tail}" for first in firsts for head in range(first, first + length))


ENDLESS = rows_of_snakes(20, 40, 60, 80)
NEARLY_TOO_LONG = rows_of_snakes(20, 40, length=4)
# Nearly every counter wins at once, so the mean from the start is short.
RARELY_ENDLESS = "1-100 2-100 3-100 4-100 5-100 7-100 8-100 9-100 10-100 11-100 " + rows_of_snakes(
    20, 40, tail=12
)
ENDLESS_WITH_BOUNCE = "1-99 2-99 3-99 4-99 5-99 6-99 98-7 " + rows_of_snakes(20, 40, tail=7)


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (ENDLESS, r"^One player takes [\d,]{7,}\.\d\d turns on average to reach 100\. The limit"),
        (RARELY_ENDLESS, r"^From square 1\d, reaching 100 takes [\d,.]+ turns on average\. The"),
        (
            ENDLESS_WITH_BOUNCE,
            "That is with “Bounce back”. The limit is 400, so remove some snakes",
        ),
    ],
    ids=["endless", "rarely", "bounce"],
)
def test_the_refusal_names_the_cause(board, cause):
    with pytest.raises(BadSetup, match=cause):
        OWN_BOARD.check_new(OWN_BOARD.checked(board))


@pytest.mark.parametrize("bounce", [False, True])
def test_the_mean_from_each_square_is_one_roll_more_than_from_where_the_rules_lead(bounce):
    rules = Snakes().set_up({"jumps": ENDLESS, "bounce": bounce}, 2).rules
    means = turns_from_each_square(rules.layout, bounce)
    assert means.pop(GOAL) == 0
    for square, mean in means.items():
        ends = [rules.journey(0, square, face)[0] for face in range(1, 7)]
        assert mean == pytest.approx(1 + sum(means.get(end, 0) for end in ends) / 6, rel=1e-12)


def test_four_who_play_on_a_board_that_is_only_just_accepted_end_well_before_the_limit():
    OWN_BOARD.check_new(NEARLY_TOO_LONG)
    rules = Snakes().set_up({"jumps": NEARLY_TOO_LONG}, 4).rules
    assert turns_from_each_square(rules.layout, bounce=False)[0] > 340
    ends = [[rules.journey(0, square, face)[0] for face in range(1, 7)] for square in range(GOAL)]
    chances = {0: 1.0}
    for _ in range(LONGEST_MATCH // 4):
        before, chances = chances, defaultdict(float)
        for square in before.keys() - {GOAL}:
            for end in ends[square]:
                chances[end] += before[square] / 6
    # The match goes on only while two of the four are still on the board.
    assert 6 * sum(chances.values()) ** 2 < 1e-5


def test_a_random_board_that_would_be_refused_is_passed_over(monkeypatch):
    sly = Layout.of(tuple(map(int, jump.split("-"))) for jump in RARELY_ENDLESS.split())
    drawn = iter([sly, STANDARD])
    monkeypatch.setattr(random_layouts, "_any_layout", lambda chance: next(drawn))
    monkeypatch.setattr(random_layouts, "TOLERANCE", 100)
    assert random_layouts.fair_layout(Random(0)) == STANDARD


@pytest.mark.django_db
def test_open_table_refuses_it():
    seats = [User.objects.create_user("ana"), Bot()]
    with pytest.raises(ValueError, match=r"options: One player takes .* The limit is 400"):
        open_table(SLUG, seats, options={"jumps": ENDLESS})
    assert not Table.objects.exists()
    assert open_table(SLUG, seats, options={"jumps": NEARLY_TOO_LONG}).options["jumps"]


@pytest.mark.django_db
def test_a_listing_and_a_match_that_already_have_it_keep_it(client):
    set_listing(SLUG, options={"jumps": ENDLESS})
    assert Listing.objects.get(slug=SLUG).preset["jumps"] == ENDLESS
    match = stage(SLUG, [Guest(), Guest()], seats=2, until=lambda match: match.actions == 5)
    assert 'data-snake="84-1"' in client.get(path_of(match)).text

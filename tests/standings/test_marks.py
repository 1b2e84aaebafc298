"""Rows whose names look alike can be told apart."""

import re

import pytest
from django.test import Client

from board_arcade.models import Competitor, Standing
from board_arcade.results import export, leaderboard
from board_arcade.storage.scoring.marks import mark_of, number_of
from tests.support.hosting import FOUR, signed_in

from .boards import COMPETITORS, FEED, OWN_PAGE, every_form, rank

pytestmark = pytest.mark.usefixtures("published")


def mark(user):
    return export(user)["leaderboards"]["mark"]


def test_namesakes_and_nameless_rows_are_marked_in_every_form():
    *alike, ben = rank("Ana", "Ana", "Á n\u200ba", "", "", "Ben")
    marks = [*map(mark, alike)]
    assert len(set(marks)) == 5
    rows = [(x.name, x.mark) for x in leaderboard(FOUR)]
    assert rows == [*zip(["Ana", "Ana", "Á n\u200ba", "", ""], marks, strict=True), ("Ben", "")]
    feed = Client().get(FEED).json()
    for name in ("ratings", "wins"):
        assert [(x["name"], x["mark"]) for x in feed[name]] == rows
    for text in every_form():
        shown = re.sub(r'href="[^"]*"', "", text)
        assert [shown.count(each) for each in (*marks, mark(ben))] == [2] * 5 + [0]


def test_namesakes_in_different_lists_are_marked():
    first, second = rank("Ana", "Ana")
    Standing.objects.filter(competitor__subject=first.pk).update(week=None)
    Standing.objects.filter(competitor__subject=second.pk).update(ranked_rating=None)
    feed = Client().get(FEED).json()
    assert [x["mark"] for x in feed["ratings"] + feed["wins"]] == [mark(first), mark(second)]


@pytest.mark.parametrize("typed", ["Ana #{}", "Ana {}", "Ana \uff03BCDF"])
def test_a_name_that_imitates_a_mark_is_followed_by_its_own(typed):
    ana, _ = rank("Ana", "Ana")
    (imitator,) = rank(typed.format(mark(ana)))
    assert leaderboard(FOUR)[-1].mark == mark(imitator) != mark(ana)


def test_the_player_and_the_moderator_see_it_and_it_outlasts_a_name(moderator):
    _, ana = rank("Ana", "Ana")
    shown = leaderboard(FOUR)[1].mark
    Competitor.objects.filter(subject=ana.pk).update(name="Annie")
    assert f"#{shown}<" in signed_in(ana).get(OWN_PAGE).text
    for term in (shown, f"#{shown.lower()}"):
        page = moderator.get(COMPETITORS, {"q": term})
        assert [x.name for x in page.context["cl"].result_list] == ["Annie"]
        assert f'"field-mark">#{shown}<' in page.text


def test_marks_never_repeat_or_change():
    numbers = [*range(1, 3000), *range(27**4 - 5, 27**4 + 5), 2**40]
    assert [number_of(mark_of(each)) for each in numbers] == numbers
    assert [mark_of(each) for each in (1, 2, 27**4)] == ["MBBS", "7NMK", "2222M"]
    assert [number_of(each) for each in ("", "Anna", "Z" * 40, "22222")] == [None] * 4

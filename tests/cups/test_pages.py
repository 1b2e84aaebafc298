"""A cup's page, tag and frame."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from board_arcade.cups import views
from board_arcade.models import Competitor
from tests.support.days import due, let_win, new_cup, open_matches, start
from tests.support.framing import register_site
from tests.support.hosting import FOUR, signed_in
from tests.support.listings import set_listing
from tests.support.tags import render

pytestmark = pytest.mark.django_db

PAGE = "/cups/spring/"


def seen_by(name):
    return signed_in(User.objects.get(first_name=name)).get(PAGE).text


def test_a_player_finds_it_signs_up_once_and_can_withdraw_until_the_start(ana, client):
    cup, own = new_cup(3), signed_in(ana)
    assert all(PAGE in client.get(path).text for path in ("/", f"/games/{FOUR}/"))
    assert "Sign in to enter" in client.get(PAGE).text
    assert client.post(PAGE).status_code == 401
    for _ in range(2):
        assert "You are in." in own.post(PAGE, follow=True).text
    assert cup.entrants.count() == 4
    own.post(PAGE, {"withdraw": "on"})
    assert cup.entrants.count() == 3
    start(cup)
    assert "too late" in own.post(PAGE).text
    assert cup.entrants.count() == 3


def test_an_account_without_a_name_is_asked_for_one_which_stays_text():
    cup, own = new_cup(), signed_in(User.objects.create(username="a@example.com"))
    assert 'name="name"' in own.get(PAGE).text
    assert ("Type a name." in own.post(PAGE).text, cup.entrants.count()) == (True, 0)
    assert "&lt;b&gt;Zoë" in own.post(PAGE, {"name": " <b>Zoë "}, follow=True).text


def test_the_name_of_a_hidden_or_removed_player_is_not_shown(client):
    cup = start(new_cup(3))
    Competitor.objects.filter(name="P1").update(hidden=True)
    cup.entrants.filter(competitor__name="P2").update(is_removed=True)
    text = client.get(PAGE).text
    assert [f"<bdi>{name}<" in text for name in ("P1", "P2", "P3")] == [False, False, True]


def test_a_full_cup_refuses(ana, monkeypatch):
    monkeypatch.setattr(views, "MOST_ENTRANTS", 3)
    new_cup(3)
    assert "This cup is full." in signed_in(ana).post(PAGE).text


def test_the_cup_of_a_draft_is_hidden(client):
    new_cup()
    set_listing(FOUR, public=False)
    assert (client.get(PAGE).status_code, PAGE in client.get("/").text) == (404, False)
    assert render('{% arcade_cup "spring" %}') == ""


def test_each_player_sees_their_next_match_and_when():
    cup = start(new_cup(3))
    (match,) = open_matches(cup)
    assert "It opens as soon as these have a winner" in seen_by("P1")
    for words in ("Your next match: Semi-finals", "The game starts by", "Go to the table"):
        assert words in seen_by("P2")
    let_win(match, "P3")
    due()
    assert "You are out of the cup." in seen_by("P2")
    assert "Your next match: Final" in seen_by("P3")


def test_by_the_day_it_says_whose_turn_it_is():
    start(new_cup(3, days=1))
    assert ("It is your turn." in seen_by("P2"), "It is your turn." in seen_by("P3")) == (
        True,
        False,
    )


def test_the_tag_and_the_frame_show_the_bracket_and_know_no_visitor(rf):
    start(new_cup(3))
    request = rf.get("/")
    request.user = User.objects.get(first_name="P2")
    tag = render('{% arcade_cup "spring" %}', request)
    assert tag == render('{% arcade_cup "spring" %}')
    site = register_site()
    frame = signed_in(request.user).get(f"{PAGE}embed/?host={site.key}")
    assert site.origins in frame["Content-Security-Policy"]
    for text in (tag, frame.text):
        assert ("<bdi>P3" in text, "Your next match" in text, "csrf" in text) == (
            True,
            False,
            False,
        )


def test_a_large_bracket_takes_no_more_queries_than_a_small_one(client):
    def queries(slug, players):
        start(new_cup(players, slug))
        with CaptureQueriesContext(connection) as seen:
            assert client.get(f"/cups/{slug}/").status_code == 200
        return len(seen)

    assert queries("small", 3) == queries("large", 20)

import time
from datetime import UTC, date, datetime, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client
from django.utils import timezone

from board_arcade.four.game import FourInARow
from board_arcade.four.rules import Drop
from board_arcade.hosting import opening
from board_arcade.matches import placing
from board_arcade.matches.decide.draft import Draft
from board_arcade.matches.decide.play import add_bot_action
from board_arcade.matches.state import TableSettings
from board_arcade.models import Competitor, Listing, Standing
from board_arcade.moments import week_of
from board_arcade.players.accounts import Account
from board_arcade.results import export, finished_matches, leaderboard
from board_arcade.storage import store
from tests.support import staging
from tests.support.cataloguing import change
from tests.support.deciding import bots_choice
from tests.support.framing import Frame, act, open_room, register_site, voucher
from tests.support.hosting import (
    FOUR,
    beat,
    begun,
    code_of,
    connect_four,
    do,
    each_acts,
    match_of,
    result_of,
    signed_in,
    users,
)
from tests.support.listings import set_listing
from tests.support.visiting import client_of, path_of

from .boards import COMPETITORS, FEED, FRAME, PAGE, every_form, tag, wins

pytestmark = pytest.mark.django_db


@pytest.fixture
def ranked(ana, ben, published):
    for _ in range(5):
        beat(ana, ben)


def test_a_player_is_ranked_after_five_rated_matches(ana, ben, cat):
    for loser in (ben, ben, ben, ben):
        beat(ana, loser)
    assert leaderboard(FOUR) == []
    beat(ana, cat)
    assert [(x.place, x.user, x.name, x.played) for x in leaderboard(FOUR)] == [(1, ana, "Ana", 5)]
    beat(ben, cat)
    assert [(x.place, x.user) for x in leaderboard(FOUR)] == [(1, ana), (2, ben)]
    assert [x.rating for x in leaderboard(FOUR, limit=1)] == [export(ana)["ratings"][0]["rating"]]


def test_it_is_off_until_the_operator_turns_it_on(ana, ben, client):
    beat(ana, ben)
    for fields in ({"has_leaderboard": False}, {"has_leaderboard": True, "public": False}):
        set_listing(FOUR, **fields)
        assert [client.get(path).status_code for path in (PAGE, FEED, FRAME)] == [404] * 3
        assert (tag(), PAGE in client.get(f"/games/{FOUR}/").text) == ("", False)
    set_listing(FOUR)
    assert all("Ana" in text for text in every_form())
    assert PAGE in client.get(f"/games/{FOUR}/").text


def test_the_feed_is_open_to_any_origin_and_gives_no_ids(ranked, client):
    answer = client.get(FEED)
    assert answer["Access-Control-Allow-Origin"] == "*"
    rows = [
        {"place": x.place, "name": x.name, "mark": "", "rating": x.rating, "played": 5}
        for x in leaderboard(FOUR)
    ]
    assert answer.json()["ratings"] == rows
    assert answer.json()["wins"] == [{"place": 1, "name": "Ana", "mark": "", "wins": 5}]


def test_names_stay_text_and_old_slugs_work(ben, published):
    beat(*users("<i>Zed</i>"), ben)
    page, _, frame, inline = every_form()
    assert all("&lt;i&gt;Zed" in text and "<i>Zed" not in text for text in (page, frame, inline))
    change(Listing.objects.get(slug=FOUR), slug="discs")
    assert [Client().get(x, follow=True).status_code for x in (PAGE, FEED, FRAME)] == [200] * 3
    assert "Zed" in tag()


@pytest.mark.parametrize(("level", "count"), [("hard", 1), ("normal", 0)])
def test_wins_against_bots_count_only_if_they_are_hard(published, level, count):
    def has_won(match):
        return placing.winners(match) == (0,)

    staging.stage(
        FOUR, [staging.Account("Ana")], until=has_won, table_settings=TableSettings(level=level)
    )
    assert wins() == [(1, "Ana", 1)] * count


@pytest.mark.parametrize("help_", ["", "hint", "stand-in"])
def test_a_win_with_a_hint_or_a_stand_ins_move_does_not_count(published, help_, monkeypatch):
    monkeypatch.setattr(FourInARow, "choose", lambda game, setup, state, level: Drop(state.turn))
    ana, table_settings = staging.Account("Ana"), TableSettings(clock=30, level="hard")
    people = [ana, staging.Guest()] if help_ == "stand-in" else [ana]
    match = staging.stage(FOUR, people, table_settings=table_settings)
    if help_ == "hint":
        assert client_of(ana).post(path_of(match, "hint")).status_code == 200
    draft = Draft(match, frozenset(), time.time())
    if help_ == "stand-in":
        draft.add("timeout", person=match.seats[0])
    while not draft.match.ending:
        add_bot_action(draft, bots_choice(draft.match))
    store.append([draft.decision()])
    assert placing.winners(draft.match) == (0,)
    assert wins() == ([] if help_ else [(1, "Ana", 1)])


def test_guests_and_someone_who_plays_both_sides_get_no_wins(published):
    guest, account = staging.Guest("Gil"), staging.Account("Ana")
    staging.stage(FOUR, [guest, account], until=lambda match: placing.winners(match) == (0,))
    assert wins() == []
    staging.stage(FOUR, [account, guest], until=lambda match: placing.winners(match) == (0,))
    assert wins() == [(1, "Ana", 1)]

    client = signed_in(account.user)
    code = open_room(client, FOUR)
    act(client, code, "join", another="on")
    act(client, code, "start")
    for after in range(7):
        act(client, code, "move", after=after, action=f"drop {1 + after % 2}")
    assert (len(finished_matches()), wins()) == (3, [(1, "Ana", 1)])


def test_losing_to_the_bot_of_someone_who_left_is_no_win(ana, ben, published):
    table = begun(ana, ben)
    do(ben, table, "leave")
    for _ in range(22):
        if (match := match_of(table)).ending:
            break
        first = match.setup.turns.write(match.offered[0])
        do(ana, table, "move", after=match.actions, action=first)
        do(ana, table, "continue")
    assert (match.result.winners, wins()) == ((1,), [])
    page = signed_in(ana).get(table.url).text
    assert "whatever the bot did for them" in page
    assert "<bdi>Ben</bdi></span></th><td>2</td>" in page


def test_a_match_played_without_a_name_leaves_the_last_one(ana, ben, published):
    beat(ana, ben)
    table = each_acts(begun(ana, ben, rated=True))
    do(ana, table, "rename", person=match_of(table).seats[0], name="")
    do(ben, table, "leave")
    assert (result_of(table).seats[0].name, wins()) == ("", [(1, "Ana", 2)])


def test_equal_figures_share_a_place_and_wins_start_again_each_week(ana, ben, cat, published):
    for winner in (ana, ana, ben, ben):
        connect_four(begun(winner, cat), winner, cat)
    beat(cat, ana)
    assert wins() == [(1, "Ana", 2), (1, "Ben", 2), (3, "Cat", 1)]
    Standing.objects.update(week=week_of(timezone.now()) - timedelta(7))
    assert wins() == []
    beat(ben, ana)
    assert wins() == [(1, "Ben", 1)]


def test_a_week_begins_on_monday_in_the_sites_time_zone(settings):
    sunday_night = datetime(2026, 12, 27, 23, 30, tzinfo=UTC)
    assert week_of(sunday_night) == date(2026, 12, 21)
    settings.TIME_ZONE = "Europe/Madrid"
    assert week_of(sunday_night) == date(2026, 12, 28)


def test_a_framing_sites_users_are_ranked_among_themselves(ranked, ana, client):
    blog, subjects = register_site(), [str(ana.pk), "x"]
    seats = [opening.Invited(Account("blog", each), f"Reader {each}") for each in subjects]
    table = opening.reserve("blog", opening.open_listing(FOUR), seats, opening.Terms(rated=True))
    frames = [Frame(blog, voucher(blog, sub=each)) for each in subjects]
    for frame in frames:
        act(frame, code_of(table), "poll")
    act(frames[1], each_acts(code_of(table)), "leave")
    assert (wins(), wins("blog")) == ([(1, "Ana", 5)], [(1, f"Reader {ana.pk}", 1)])
    frame = client.get(FRAME, {"host": "blog"})
    assert ("Reader" in frame.text, "Ana" in frame.text) == (True, False)
    assert "https://blog.example" in frame["Content-Security-Policy"]
    assert [client.get(x, {"host": "shop"}).status_code for x in (FEED, FRAME)] == [404] * 2


def test_a_player_can_keep_off_and_come_back(ranked, ana, ben):
    signed_in(ana).post("/your-matches/", {"keeps_off": "true"})
    beat(ana, ben)
    assert not any("Ana" in text for text in every_form())
    assert [(x.place, x.user) for x in leaderboard(FOUR)] == [(1, ben)]
    signed_in(ana).post("/your-matches/", {"keeps_off": "false"})
    assert wins() == [(1, "Ana", 6)]


def test_keeping_off_works_before_the_first_match(ana, ben, published):
    signed_in(ana).post("/your-matches/", {"keeps_off": "true"})
    beat(ana, ben)
    assert wins() == []


def test_a_moderator_hides_someone_and_they_cannot_undo_it(ranked, ana, moderator, staff):
    (found,) = moderator.get(COMPETITORS, {"q": " ANA "}).context["cl"].result_list
    hide = {"action": "hide", "_selected_action": found.pk}
    assert staff("view_table").post(COMPETITORS, hide).status_code == 403
    moderator.post(COMPETITORS, hide)
    page = signed_in(ana).post("/your-matches/", {"keeps_off": "false"}, follow=True)
    assert "A moderator has hidden you" in page.text
    assert not any("Ana" in text for text in every_form())
    assert "Ana" not in repr(list(LogEntry.objects.values())) != "[]"
    moderator.post(COMPETITORS, {**hide, "action": "show"})
    assert wins() == [(1, "Ana", 5)]


@pytest.mark.parametrize("count", [2, 30])
def test_the_number_of_queries_is_fixed(published, count, client, django_assert_num_queries):
    key = Listing.objects.get(slug=FOUR).key
    for user in users(*(f"P{n}" for n in range(count))):
        competitor = Competitor.objects.create(subject=user.pk, name=user.first_name)
        Standing.objects.create(competitor=competitor, listing=key, ranked_rating=1000, played=5)
    Standing.objects.update(week=week_of(timezone.now()), wins=1)
    with django_assert_num_queries(3):
        assert len(leaderboard(FOUR)) == min(count, 20)
    # Two find the listing, one the look, and each list reads its standings and their users.
    with django_assert_num_queries(7):
        assert "P1" in client.get(PAGE).text


def test_the_admin_shows_places_and_ratings(ana, ben, moderator):
    result = beat(ana, ben)
    page = moderator.get(f"/admin/board_arcade/table/{int(result.id, 16)}/change/").text
    assert all(words in page for words in ("Place 1 · 1105 (+105)", "Place 2 · Quit · 895 (-105)"))
    assert '<td class="field-ratings">1105</td>' in moderator.get(COMPETITORS).text

"""Which match Play, New game and a game's page lead to."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from board_arcade.matches import commands
from board_arcade.matches.state import Stage
from board_arcade.models import Listing, Player, Table
from board_arcade.storage import reading, store
from tests.support.cataloguing import change, play
from tests.support.staging import stored
from tests.support.visiting import Page, path_of, post_json


def carry_on(client, path="/"):
    return [each.table.code for each in client.get(path).context["unfinished"]]


def played(client, slug="ludo", **choices):
    match = play(client, slug, **choices)
    post_json(client, match, do="roll", after=0)
    return stored(match)


def shown(client):
    return client.get("/games/ludo/").context["table"]["config"]["code"]


def test_play_uses_an_untouched_match_again_and_counts_no_new_table(client, settings):
    settings.BOARD_ARCADE = {"TABLES_PER_HOUR": 1}
    first = play(client, "ludo")
    post_json(client, first, do="seed", seed="ab" * 16)
    assert stored(first).stage is Stage.PLAYING
    assert play(client, "ludo").header == first.header
    assert client.post("/games/ludo/first-tap/").url == path_of(first)
    assert carry_on(client) == [first.header.code]


def test_a_new_guests_two_taps_open_one_match(client):
    client.get("/")
    early = Client()
    early.cookies["csrftoken"] = client.cookies["csrftoken"].value
    assert play(client, "ludo").header == play(early, "ludo").header


@pytest.mark.parametrize(
    "choices", [{"players": 2}, {"colour": "blue"}, {"level": "hard"}, {"option-quick": "on"}]
)
def test_other_choices_replace_only_the_listings_untouched_match(client, choices):
    kept = [played(client), play(client, "parchis"), play(client, "ludo", room="")]
    untouched, strangers = play(client, "ludo"), play(Client(), "ludo")
    kept.append(play(client, "ludo", **choices))
    assert sorted(carry_on(client)) == sorted(match.header.code for match in kept)
    assert (stored(untouched).stage, stored(strangers).stage) == (Stage.OVER, Stage.SEEDING)


def test_an_untouched_match_is_not_used_once_its_listing_has_changed(client, quick_teams):
    play(client, "quick-teams")
    change(quick_teams, title="Pairs")
    new = play(client, "quick-teams")
    assert (new.header.title, carry_on(client)) == ("Pairs", [new.header.code])


def test_an_empty_room_keeps_its_link_and_takes_the_new_choices(client):
    code = play(client, "ludo", room="").header.code
    assert play(client, "ludo", room="").header.code == code
    for seats in (2, 3):
        room = play(client, "ludo", room="", players=seats, colour="blue")
        assert (room.header.code, room.setup.seats) == (code, seats)
    assert carry_on(client) == [code]


@pytest.mark.parametrize("touch", ["friend", "bot", "options"])
def test_a_room_that_has_been_touched_is_left_as_it_is(client, touch):
    room = play(client, "ludo", room="")
    if touch == "friend":
        post_json(Client(), room, do="join", name="Bo")
    elif touch == "bot":
        post_json(client, room, do="add_bot", seat=1)
    else:
        post_json(client, room, do="configure", seats=3, clock=30)
    before = stored(room)
    assert play(client, "ludo", room="").header.code != room.header.code
    assert stored(room) == before


def test_the_games_page_resumes_the_match_that_was_played_last(client):
    older, newer = played(client), played(client)
    play(client, "ludo")
    assert shown(client) == newer.header.code
    client.post(path_of(older, "act"), {"do": "continue"})
    if (now := stored(older)).position.moves:
        post_json(client, older, do="move", after=now.actions, origin=now.position.moves[0].origin)
    post_json(client, older, do="roll", after=stored(older).actions)
    assert shown(client) == older.header.code


@pytest.mark.parametrize("slug", ["ludo", "snakes-and-ladders"])
def test_new_game_after_play_again_opens_a_like_game_and_spares_the_rematch(client, slug):
    code = client.post(f"/games/{slug}/first-tap/?players=2").url.split("/")[-2]
    first = store.run(reading.load(code), commands.Stop())
    post_json(client, first, do="rematch")
    sequel = reading.load(stored(first).sequel)
    post_json(client, sequel, do="roll", after=0)

    ((action, fields),) = [x for x in Page(client.get(path_of(first))).buttons if "like" in x[1]]
    new = reading.load(client.post(action, fields).url.split("/")[-2])
    assert (new.stage, new.setup.seats, Table.objects.count()) == (Stage.SEEDING, 2, 3)
    assert stored(sequel).stage is Stage.PLAYING

    assert Client().post(action, fields).status_code == 403
    assert client.post(action, {"like": "no\0code"}).status_code == 404
    Listing.objects.update(no_new_games=True)
    assert client.post(action, fields).status_code == 409


@pytest.mark.parametrize("status", ["retired", "draft", "deleted"])
def test_the_page_of_a_listing_that_is_gone_links_to_ones_own_matches(client, quick_teams, status):
    match, _ = played(client, "quick-teams"), played(client)
    change(quick_teams, slug="renamed")
    if status == "deleted":
        quick_teams.delete()
    else:
        change(quick_teams, status=status)
    for slug in ("quick-teams", "renamed"):
        page = client.get(f"/games/{slug}/", follow=True)
        assert page.status_code == (410 if status == "retired" else 404)
        assert (page.text.count("/tables/"), path_of(match) in page.text) == (1, True)
        assert "/tables/" not in Client().get(f"/games/{slug}/", follow=True).text


def nobody(request, listing):
    return False


@pytest.mark.parametrize(
    "rule",
    [{"REQUIRE_SIGN_IN": True}, {"MAY_PLAY": f"{__name__}.nobody"}, {"TABLES_PER_HOUR": 1}, {}],
)
def test_a_refused_guest_gets_no_session_and_no_player(client, settings, rule):
    code = play(Client(), "ludo").header.code
    settings.BOARD_ARCADE = rule
    Listing.objects.update(no_new_games=not rule)
    for path, fields in [
        ("ludo/play/", {"players": 2}),
        ("ludo/play/", {"players": 2, "room": ""}),
        ("ludo/play/", {"players": 9}),
        ("ludo/play/", {"like": code}),
        ("ludo/first-tap/?players=2", {"do": "roll"}),
        ("ludo/first-tap/?players=9", {}),
        ("snakes-and-ladders/play/", {"players": 4}),
        ("unknown/play/", {"players": 2}),
    ]:
        client.post(f"/games/{path}", fields)
        assert [model.objects.count() for model in (Session, Player, Table)] == [1, 1, 1], path

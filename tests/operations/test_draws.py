"""A drawn match as hosts, players and operators see it. The game also has no dice."""

from datetime import timedelta

import pytest
from django.db.models import F

from board_arcade.matches import commands
from board_arcade.models import DailyCount, Table
from board_arcade.operations.tidying import tidy
from board_arcade.results import finished_matches, read_signed_result
from board_arcade.signals import match_finished, match_started
from board_arcade.storage import reading, signals, store
from tests.support.cataloguing import MATCHES, OPERATIONS
from tests.support.four_in_a_row import DRAW
from tests.support.staging import Guest, stage, stored
from tests.support.visiting import client_of, path_of, post_json, press


@pytest.fixture
def guests():
    return [Guest("Ana"), Guest("Ben")]


def play_a_draw(guests):
    match = stage("four-in-a-row", guests)
    for column in DRAW:
        mover = guests[match.position.turn]
        match = store.run(match, commands.Move(match.actions, f"drop {column}"), mover.players)
    return match


@pytest.fixture
def drawn(guests):
    return play_a_draw(guests)


def test_the_signals_and_the_query_give_a_draw_with_no_winner(
    guests, django_capture_on_commit_callbacks
):
    heard = []

    def hear(signal, match, **kwargs):
        heard.append((signal, match))

    for each in (match_started, match_finished):
        each.connect(hear)
    with django_capture_on_commit_callbacks(execute=True):
        play_a_draw(guests)
    signals._courier.submit(lambda: None).result(timeout=60)
    for each in (match_started, match_finished):
        each.disconnect(hear)

    (result,) = finished_matches()
    assert [(signal, told.ending) for signal, told in heard] == [
        (match_started, ""),
        (match_finished, "drawn"),
    ]
    assert (heard[1][1], result.number, result.listing) == (result, 1, "four-in-a-row")
    assert [(seat.name, seat.won) for seat in result.seats] == [("Ana", False), ("Ben", False)]


def test_a_player_gets_a_signed_draw_a_recent_game_and_a_rematch(drawn, guests):
    ana = client_of(guests[0])
    claims = read_signed_result(ana.get(path_of(drawn, "result")).json()["signed"])
    assert (claims["ending"], [seat["won"] for seat in claims["seats"]]) == ("drawn", [False] * 2)

    catalog = ana.get("/").context
    assert [each.table.pk for each in catalog["recent"]] == [drawn.header.id]
    assert catalog["unfinished"] == []

    press(ana, ana.get(path_of(drawn)), "rematch")
    post_json(client_of(guests[1]), drawn, do="rematch")
    sequel = reading.load(stored(drawn).sequel)
    assert (sequel.header.listing_slug, sequel.actions) == ("four-in-a-row", 0)
    assert sorted(sequel.names.values()) == ["Ana", "Ben"]


def test_a_draw_counts_as_finished_before_and_after_tidying_deletes_it(drawn, moderator, settings):
    def figures():
        plays = moderator.get(OPERATIONS).context["overall"]["plays"]
        return plays.started, plays.percent_finished

    Table.objects.update(**{name: F(name) - timedelta(10) for name in ("started_at", "ended_at")})
    assert figures() == (1, 100)
    assert (tidy().matches, Table.objects.get().ending) == (0, "drawn")
    settings.BOARD_ARCADE = {"KEEP_MATCHES_DAYS": 5}
    assert tidy().matches == 1
    assert (figures(), sum(DailyCount.objects.get().lengths.values())) == ((1, 100), 1)


def test_the_admin_finds_a_draw_and_shows_no_winner_and_no_dice(drawn, moderator):
    for state, found in (("drawn", 1), ("won", 0)):
        assert moderator.get(MATCHES, {"state": state}).context["cl"].result_count == found
    page = moderator.get(f"{MATCHES}{drawn.header.id}/change/").text
    assert ">Drawn<" in page
    assert "42 moves" in page
    assert not [word for word in ("Won", "Dice secret", "End this table") if word in page]

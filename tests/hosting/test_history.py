"""`matches_of` and `export`."""

import json

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from board_arcade.hosting import open_table
from board_arcade.models import Competitor, Participant
from board_arcade.results import export, matches_of
from tests.support.framing import act, open_room, start
from tests.support.hosting import FOUR, beat, begun, do, each_acts, in_minutes, signed_in

pytestmark = pytest.mark.django_db


def ids(matches):
    return [match.id for match in matches]


def test_matches_come_newest_first_with_running_ones_and_those_that_were_quit(ana, ben, cat):
    tables = [beat(ben, ana), begun(ana, ben, listing="ludo"), open_table(FOUR, [cat, ana])]
    beat(ben, cat)
    assert ids(matches_of(ana)) == ids(tables[::-1])
    assert ids(matches_of(ana, listing=FOUR)) == ids(tables[::-2])
    assert matches_of(ana, before=in_minutes(-1)) == []
    assert ids(matches_of(ana, before=in_minutes(1), limit=1)) == ids(tables[2:])


def test_paging_misses_nothing_when_matches_begin_at_the_same_moment(ana, ben):
    tables = [open_table(FOUR, [ana, ben]) for _ in range(7)]
    Participant.objects.update(played_at=in_minutes(0))
    seen, last = [], None
    while page := matches_of(ana, before=last, limit=2):
        seen += page
        last = page[-1] if len(seen) % 4 else page[-1].id
    assert sorted(ids(seen)) == sorted(ids(tables))


def test_a_guests_matches_follow_them_and_a_shared_device_counts_once(ana):
    client = Client()
    code = open_room(client, "ludo")
    act(client, code, "join", another="on")
    client.force_login(ana)
    assert matches_of(ana) == []
    match = start(code)
    assert ids(matches_of(ana, limit=2)) == [match.header.public_id]


def test_solo_snakes_and_untouched_games_join_no_history(ana):
    client = signed_in(ana)
    client.post("/games/snakes-and-ladders/first-tap/", {"do": "roll"})
    for level in ("easy", "hard"):
        client.post(f"/games/{FOUR}/play/", {"level": level})
    assert [match.seats[1].bot_level for match in matches_of(ana)] == ["hard"]
    assert len(export(ana)["matches"]) == 3


@pytest.mark.parametrize("count", [1, 6])
def test_the_number_of_queries_is_fixed(ana, ben, count, django_assert_num_queries):
    for _ in range(count):
        beat(ana, ben)
    with django_assert_num_queries(5):
        assert len(matches_of(ana)) == count
    with django_assert_num_queries(13):
        assert len(export(ana)["matches"]) == count


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"user": AnonymousUser()}, "not a saved user"),
        ({"listing": "chess"}, "listing: no listing"),
        ({"limit": 0}, "limit: it must be"),
        ({"before": 5}, "before: it must be"),
        ({"before": "0" * 16}, "before: it is not one of"),
    ],
)
def test_a_bad_argument_is_named(ana, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        matches_of(**{"user": ana, **arguments})


def test_the_export_is_plain_json_about_this_user_alone(ana, ben):
    table = each_acts(begun(ben, ana, rated=True, reference="final"))
    do(ana, table, "react", key="hello")
    do(ben, table, "react", key="laugh")
    do(ana, table, "leave")
    signed_in(ana).post("/your-matches/", {"keeps_off": "true"})
    data = export(ana)
    assert json.loads(text := json.dumps(data)) == data
    assert [
        word for word in ("Ben", "laugh", export(ben)["players"][0]["id"]) if word in text
    ] == []
    assert data["leaderboards"] == {
        "name": "Ana",
        "keeps_off": True,
        "hidden": False,
        "mark": Competitor.objects.get(subject=ana.pk).mark,
        "blanked_names": [],
    }
    assert data["ratings"][0].items() >= {"listing": FOUR, "rating": 895, "played": 1}.items()
    (match,) = data["matches"]
    own = {"match": table.id, "first_seat": 1, "place": 2, "quit": True, "rating_change": -105}
    assert match.items() >= own.items()
    assert [event["kind"] for event in match["events"]] == ["join", "back", "react", "leave"]


def test_a_user_who_never_played_has_nothing(ana):
    assert (matches_of(ana), export(ana)["matches"], export(ana)["ratings"]) == ([], [], [])

import html
import re

import pytest
from django.contrib.admin.models import LogEntry as AdminLog
from django.http import QueryDict

from board_arcade.matches.state import Ending
from board_arcade.models import Participant, Table
from board_arcade.storage import notices, reading
from tests.support.cataloguing import MATCHES, OPERATIONS
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import client_of, path_of, post_json


@pytest.fixture
def ana():
    return Guest("Ana")


@pytest.fixture
def match(ana):
    return stage("ludo", [ana, Guest("Rudeword")], until=lambda match: match.actions >= 5)


def page_of(match, page="change"):
    return f"{MATCHES}{match.header.id}/{page}/"


def found(client, **asked):
    return [table.pk for table in client.get(MATCHES, asked).context["cl"].result_list]


def test_matches_are_found_by_name_code_link_id_or_listing(moderator, match):
    other = stage("snakes-and-ladders", [Guest("Bo"), Guest()], until=is_over)
    Table.objects.filter(game="ludo").update(listing_slug="ludo")
    code = match.header.code
    spoken, link = f"{code[:5]} {code[5:]}".lower(), f"https://games.example{path_of(match)}"
    for term in ("rudeW", spoken, link, match.header.public_id, "ludo"):
        assert found(moderator, q=term) == [match.header.id]
    assert found(moderator, _facets="", state="won") == [other.header.id]
    assert found(moderator, q="f" * 16) == []


def test_even_a_superuser_only_reads(admin_client, match):
    page = admin_client.get(page_of(match)).text
    assert "Rudeword" in page
    assert "5 rolls and moves" in page
    for path in (page_of(match), page_of(match, "delete"), f"{MATCHES}add/"):
        assert admin_client.post(path, {"post": "yes"}).status_code == 403


def test_ending_a_table_tells_its_players_and_reveals_the_secret(
    moderator, match, ana, monkeypatch, django_capture_on_commit_callbacks
):
    secret, news = match.header.secret.hex(), []
    monkeypatch.setattr(notices, "local_listeners", [news.extend])
    question = moderator.post(page_of(match, "moderate"))
    assert "cannot be undone" in question.text
    for page in (question, moderator.get(page_of(match)), moderator.get(MATCHES)):
        assert secret not in page.text
    assert moderator.get(MATCHES, {"secret__gt": "AAAA"}).status_code == 400
    assert stored(match).ending is None

    with django_capture_on_commit_callbacks(execute=True):
        moderator.post(page_of(match, "moderate"), {"confirmed": "on"})
    assert stored(match).ending is Ending.STOPPED
    assert news == [(match.header.id, match.version + 1)]
    assert "An administrator ended this game." in client_of(ana).get(path_of(match)).text
    assert client_of(ana).get(path_of(match, "proof")).json()["secret"] == secret
    assert secret in moderator.get(page_of(match)).text
    assert AdminLog.objects.get().change_message == "The table was ended."
    assert "Rematch" not in client_of(ana).get(path_of(match)).text
    assert client_of(ana).post(path_of(match, "act"), {"do": "rematch"}).status_code == 409


def test_the_bulk_action_leaves_ended_matches_as_they_are(moderator, match):
    won = stage("snakes-and-ladders", [Guest(), Guest()], until=is_over)
    both = [match.header.id, won.header.id]
    moderator.post(MATCHES, {"action": "stop_tables", "_selected_action": both, "confirmed": "on"})
    assert (stored(match).ending, stored(won).ending) == (Ending.STOPPED, Ending.WON)


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_blanked_name_is_gone_everywhere(moderator, match, ana, has_ended):
    if has_ended:
        moderator.post(page_of(match, "moderate"), {"confirmed": "on"})
    cached = stored(match)
    moderator.post(page_of(match, "moderate"), {"blank": match.seats[1]})
    assert sorted(Participant.objects.values_list("name", flat=True)) == ["", "Ana"]
    assert reading.catch_up(cached).names[match.seats[1]] == ""
    for page in ("", "record", "replay"):
        assert "Rudeword" not in client_of(ana).get(path_of(match, page)).text


def test_a_name_that_is_not_there_gets_a_message(moderator, match):
    for person, message in ((999, "no longer here"), ("x", "did not understand")):
        answer = moderator.post(page_of(match, "moderate"), {"blank": person}, follow=True)
        assert message in answer.text


def test_neither_readers_nor_players_can_moderate(staff, match, ana):
    reader = staff("view_table")
    assert "moderate" not in reader.get(page_of(match)).text
    assert reader.post(page_of(match, "moderate"), {"confirmed": "on"}).status_code == 403
    chosen = {"_selected_action": [match.header.id], "confirmed": "on"}
    reader.post(MATCHES, {"action": "stop_tables", **chosen})
    assert post_json(client_of(ana), match, do="stop").json()["refused"]["code"] == "malformed"
    assert stored(match).version == match.version


def test_a_match_of_an_uninstalled_game_can_still_be_read(moderator, match):
    Table.objects.update(game="chess")
    assert "chess" in moderator.get(MATCHES).text
    assert "Rudeword" in moderator.get(page_of(match)).text


def test_a_search_ignores_case_and_takes_emoji_and_wildcards_as_typed(moderator):
    happy, cool = (stage("ludo", [Guest(name)]).header.id for name in ("Émile 😀", "100% 😎"))
    for term, expected in [("ÉMILE", [happy]), ("😀", [happy]), ("%", [cool]), ("_", [])]:
        assert found(moderator, q=term) == expected


def test_the_admins_dates_need_no_time_zone_tables(moderator, match, settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    choices = moderator.get(MATCHES, {"_facets": ""}).text
    today = re.search(r'href="([^"]+)">Today \(1\)', choices)[1]
    assert found(moderator, **QueryDict(html.unescape(today)[1:]).dict()) == [match.header.id]
    assert moderator.get(OPERATIONS).context["overall"]["plays"].started == 1


def test_a_blanked_name_goes_from_the_players_other_tables_too(moderator):
    rude, namesake = Guest("Rudeword"), Guest("Rudeword")
    first, second = (stage("ludo", [rude, namesake]) for _ in range(2))
    moderator.post(page_of(first, "moderate"), {"blank": first.seats[0]})
    assert sorted(stored(second).names.values()) == ["", "Rudeword"]

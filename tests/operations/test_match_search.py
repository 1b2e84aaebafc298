"""The search of a large site, which here is one of more than two matches."""

import html
import re

import pytest

from board_arcade.models import Participant, Table
from board_arcade.operations import match_search
from tests.support.cataloguing import MATCHES
from tests.support.staging import Guest, stage

QUICK, CUT_OFF = "only in the newest 2", "left some out"


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(match_search, "NEWEST", 2)
    monkeypatch.setattr(match_search, "MOST_FOUND", 3)


def played_by(*names, slug="ludo"):
    """A match for each name, oldest first."""
    return [stage(slug, [Guest(name), Guest()]).header.id for name in names]


def rows(page):
    return [table.pk for table in page.context["cl"].result_list]


def searched_completely(client, page):
    link = re.search(r'href="([^"]+)">Search all matches completely', page.text)[1]
    return client.get(MATCHES + html.unescape(link))


def test_a_small_site_is_searched_completely_and_says_nothing(moderator):
    old, _ = played_by("Mariana", "Bo")
    page = moderator.get(MATCHES, {"q": "ANA"})
    assert rows(page) == [old]
    assert "This search" not in page.text


def test_an_old_match_is_found_by_what_an_index_holds(moderator):
    old, *_ = played_by("Mariana", "Marj", "Mar", "Bo", "Cy")
    Table.objects.filter(pk=old).update(reference="cup-final")
    table = Table.objects.get(pk=old)
    for term in ("mariana", " MARI ", str(table), table.public_id, "cup-final"):
        page = moderator.get(MATCHES, {"q": term})
        assert rows(page) == [old], term
        assert QUICK in page.text


@pytest.mark.parametrize("rest", ["", " b", "-b", "z", "é", "🎲", "\U0010ffff!"])
def test_the_start_of_a_name_is_found_whatever_follows_it(moderator, rest):
    old, *_ = played_by(f"A_a{rest}", "Ana", "A_b", "Bo", "Cy")
    assert rows(moderator.get(MATCHES, {"q": "a_A"})) == [old]


@pytest.mark.parametrize("term", ["RIAN", "and-ladd", "lunch"])
def test_the_rest_is_found_in_the_newest_and_by_the_link_in_all(moderator, term):
    old, newer = played_by("Mariana", "Adriana", slug="snakes-and-ladders")
    Table.objects.update(title="At Lunch")
    played_by("Bo")
    page = moderator.get(MATCHES, {"q": term})
    assert rows(page) == [newer]
    complete = searched_completely(moderator, page)
    assert rows(complete) == [newer, old]
    assert "This search" not in complete.text


def test_a_common_name_gives_its_newest_matches_and_says_when_there_are_more(moderator):
    anas = played_by("Ana", "ana", "ANA")
    played_by("Bo", "Cy")
    assert CUT_OFF not in moderator.get(MATCHES, {"q": "ana"}).text
    anas += played_by("Ana", "Bo", "Cy")[:1]
    page = moderator.get(MATCHES, {"q": "ana"})
    assert rows(page) == anas[:0:-1]
    assert CUT_OFF in page.text


def test_a_filter_hides_no_match_in_silence(moderator):
    oldest, *_ = played_by("Ana", "Ana", "Ana", "Ana")
    Table.objects.filter(pk=oldest).update(damage="A gap.")
    page = moderator.get(MATCHES, {"q": "ana", "state": "damaged", "_facets": ""})
    assert (rows(page), CUT_OFF in page.text) == ([], True)
    assert rows(searched_completely(moderator, page)) == [oldest]


def test_the_newest_are_filtered_before_they_are_cut_off(moderator, monkeypatch):
    monkeypatch.setattr(match_search, "MOST_FOUND", 1)
    _, damaged, newest = played_by("", "", "")
    Table.objects.filter(pk=damaged).update(damage="A gap.")
    page = moderator.get(MATCHES, {"q": "ludo"})
    assert (rows(page), CUT_OFF in page.text) == ([newest], True)
    page = moderator.get(MATCHES, {"q": "ludo", "state": "damaged", "_facets": ""})
    assert (rows(page), CUT_OFF in page.text) == ([damaged], False)


def test_a_complete_search_lasts_through_filters_but_not_into_the_next_search(moderator):
    played_by("Ana", "Bo", "Cy")
    page = moderator.get(MATCHES, {"q": "na", "complete": "1"}).text
    assert "?complete=1&amp;q=na&amp;state=won" in page
    assert 'name="complete"' not in page


def test_unfinished_matches_are_searched_completely(moderator):
    running, *later = played_by("Mariana", *["Mariana"] * 5)
    Table.objects.filter(pk__in=later).update(stage="over", ending="won")
    page = moderator.get(MATCHES, {"q": "ana", "state": "playing"})
    assert (rows(page), "This search" in page.text) == ([running], False)


def test_a_blanked_name_leaves_the_index(moderator):
    old, *_ = played_by("Rudeword", "", "")
    person = Participant.objects.get(lower_name="rudeword")
    moderator.post(f"{MATCHES}{old}/moderate/", {"blank": person.number})
    assert set(Participant.objects.values_list("lower_name", flat=True)) == {""}

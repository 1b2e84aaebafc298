"""The admin finds a match by anything that its list shows."""

import pytest
from django.contrib.auth.models import User

from board_arcade.matches import commands
from board_arcade.models import Listing, LogEntry, Participant, Player, SearchPhrase, Table
from board_arcade.storage import store
from tests.support.cataloguing import MATCHES
from tests.support.staging import Guest, stage


def played_by(*names, slug="ludo"):
    """A match for each name, oldest first."""
    return [stage(slug, [Guest(name), Guest()]).header.id for name in names]


@pytest.fixture
def found(moderator):
    def rows(term, language="en", **filters):
        page = moderator.get(MATCHES, {"q": term, **filters}, headers={"Accept-Language": language})
        return [table.pk for table in page.context["cl"].result_list]

    return rows


def test_a_match_is_found_by_its_code_id_or_reference(found):
    old, _ = played_by("Ana", "Bo")
    Table.objects.filter(pk=old).update(reference="cup-final")
    table = Table.objects.get(pk=old)
    for term in (str(table), f"/tables/{table.code}/", table.public_id, " cup-final "):
        assert found(term) == [old], term


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("Álvaro Núñez", ["alvaro", "nunez", " ÁLV ", "alvaro  nú", "Álvaro Núñez"]),
        ("Jean-Luc O'Neil", ["luc", "jean luc", "o'ne", "neil"]),
        ("Søren_Łukasz", ["soren", "lukasz"]),
        ("Straße🎲\U0010ffff!", ["STRASSE", "🎲"]),
        ("Ζωή 李明", ["ΖΩΗ", "李"]),
    ],
)
def test_the_start_of_any_word_of_a_name_is_found(found, name, terms):
    match, _ = played_by(name, "Bo")
    for term in terms:
        assert found(term) == [match], term


@pytest.mark.parametrize("term", ["riana", "marianas", "%", "_", "-", "\u0301"])
def test_nothing_else_is_found(found, term):
    played_by("Mariana")
    assert found(term) == []


def test_every_match_is_found_once_and_filters_hide_no_other(found):
    matches = played_by("Ana", "ana ana", "Bo", "Anabel")
    assert found("ana") == [matches[3], matches[1], matches[0]]
    Table.objects.filter(pk=matches[0]).update(damage="A gap.")
    assert found("ana", state="damaged", _facets="") == matches[:1]


def test_a_listing_is_found_as_it_is_shown_even_once_deleted(found):
    Listing.objects.filter(slug="four-in-a-row").update(slug="discs")
    four, parchis = played_by("Bo", slug="discs"), played_by("Bo", slug="parchis")
    ludo = played_by("Bo")
    assert (found("Parchís"), found("ludo")) == (parchis, ludo)
    for _ in range(2):
        assert found("Four in a Row") == found("discs") == found("en linea", "es") == four
        Listing.objects.filter(slug="discs").delete()


def test_a_listings_own_title_is_found_as_it_was_when_the_table_opened(found, client):
    listing = Listing.objects.filter(slug="ludo")
    listing.update(title="At Lunch", translations={"es": {"title": "La comida"}})
    client.post("/games/ludo/play/", {"room": "1"})
    listing.update(title="At Tea", translations={})
    assert found("lunch") == found("comida") == [Table.objects.get().pk]
    assert found("tea") == []


def test_only_the_latest_name_is_found(found):
    ana = Guest("Ana")
    match = stage("ludo", [ana], solo=False, start=False)
    store.run(match, commands.Rename(match.opener, "Eva"), ana.players)
    assert (found("ana"), found("eva")) == ([], [match.header.id])


@pytest.mark.parametrize("how", ["blanked", "blanked while damaged", "account deleted"])
def test_an_erased_name_leaves_no_trace(moderator, found, how):
    (match,) = played_by("Very Rudeword")
    assert found("rude") == [match]
    person = Participant.objects.get(name="Very Rudeword")
    if how == "blanked while damaged":
        LogEntry.objects.filter(number=3).delete()
    if how == "account deleted":
        user = User.objects.create_user("rude")
        Player.objects.filter(pk=person.player_id).update(user=user)
        user.delete()
    else:
        moderator.post(f"{MATCHES}{match}/moderate/", {"blank": person.number})
    assert found("rude") == []
    assert not SearchPhrase.objects.filter(text__contains="rude").exists()

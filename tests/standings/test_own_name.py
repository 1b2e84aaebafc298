"""An account without a name is asked for one, and a blanked name stays away."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from board_arcade.matches import placing
from board_arcade.models import Competitor, Participant
from board_arcade.players.accounts import Account
from board_arcade.results import export
from board_arcade.storage.scoring import counting
from tests.players.test_deleting import stored_text
from tests.support import staging
from tests.support.framing import open_room
from tests.support.hosting import FOUR, beat, begun, do, each_acts, match_of, signed_in

from .boards import COMPETITORS, FRAME, OWN_PAGE, PAGE, rank, tag, wins

pytestmark = pytest.mark.usefixtures("published")

NAME = "/your-matches/name/"
QUESTION = "What should the leaderboards call you?"


@pytest.fixture
def nameless(db):
    return User.objects.create(username="zoe@example.com", email="zoe@example.com")


def is_asked(client):
    (answer,) = {QUESTION in client.get(path).text for path in (PAGE, OWN_PAGE)}
    return answer


def name_of(user):
    return export(user)["leaderboards"]["name"]


def win_as(name, winner, loser):
    table = each_acts(begun(winner, loser, rated=True))
    do(winner, table, "rename", person=match_of(table).seats[0], name=name)
    do(loser, table, "leave")


@pytest.mark.parametrize("has_played", [False, True])
def test_an_account_without_a_name_is_asked_until_it_has_one(nameless, ben, has_played):
    if has_played:
        beat(nameless, ben)
    client = signed_in(nameless)
    assert (is_asked(client), is_asked(signed_in(ben))) == (True, False)
    assert not any(QUESTION in x for x in (Client().get(PAGE).text, client.get(FRAME).text, tag()))
    assert f'name="next" value="{PAGE}"' in client.get(PAGE).text
    assert client.post(NAME, {"name": " Zoë ", "next": PAGE}).url == PAGE
    beat(nameless, ben)
    assert (wins(), is_asked(signed_in(nameless))) == ([(1, "Zoë", 1 + has_played)], False)
    assert NAME in client.get(OWN_PAGE).text
    assert 'value="Zoë"' in client.get(NAME).text


def test_someone_who_keeps_off_is_not_asked(nameless):
    Competitor.choose(Account.of_user(nameless), keeps_off=True)
    assert not is_asked(signed_in(nameless))


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        (" \u200b", "Type a name."),
        ("Z" * 41, "The limit is 40 characters."),
        ("Z\0e", "cannot be shown"),
    ],
)
def test_a_bad_name_is_explained_and_can_be_mended(nameless, typed, problem):
    answer = signed_in(nameless).post(NAME, {"name": typed, "next": PAGE})
    assert (answer.status_code, Competitor.objects.count()) == (409, 0)
    assert all(each in answer.text for each in (problem, f'value="{typed}"', f'value="{PAGE}"'))


@pytest.mark.parametrize("path", ["", "//example.com/", "/\\example.com", "javascript:x", "/\n"])
def test_it_leads_back_only_to_this_site(nameless, path):
    assert signed_in(nameless).post(NAME, {"name": "Zoe", "next": path}).url == OWN_PAGE


def test_it_needs_a_sign_in_and_the_forms_token(nameless, client):
    assert client.get(NAME).url == f"/sign-in/?next={NAME}"
    checked = Client(enforce_csrf_checks=True)
    checked.force_login(nameless)
    assert checked.post(NAME, {"name": "Zoe"}).status_code == 403


def test_the_name_goes_to_their_next_table_and_one_typed_at_a_table_replaces_it(nameless, ben):
    client = signed_in(nameless)
    client.post(NAME, {"name": "Zoe"})
    open_room(client, FOUR)
    assert Participant.objects.get().name == "Zoe"
    win_as("Zed", nameless, ben)
    assert name_of(nameless) == "Zed"


@pytest.mark.parametrize("seats", [(0, 2), (2, 0)])
def test_a_partner_on_the_same_device_does_not_name_the_account(seats):
    ana = staging.Account("Ana")
    people = [ana, staging.Guest(), staging.Account("Gran"), staging.Guest()]
    match = staging.stage(
        "ludo", people, teams=True, quick=True, until=lambda x: 0 in placing.winners(x)
    )
    entrants = {x.first_seat: x for x in Participant.objects.all()}
    owner, partner = entrants[0], entrants[2]
    partner.player = owner.player
    counting.count(match, entrants | dict(zip(seats, (owner, partner), strict=True)))
    assert name_of(ana.user) == "Ana"


def test_a_blanked_name_does_not_come_back_by_a_match_or_the_form(ana, ben):
    Competitor.blank(Account.of_user(ana), "Ana")
    beat(ana, ben)
    client = signed_in(ana)
    assert (wins(), is_asked(client)) == ([(1, "", 1)], True)
    assert "A moderator removed that name." in client.post(NAME, {"name": "A N A"}).text
    win_as("Annie", ana, ben)
    beat(ana, ben)
    win_as("Ana", ben, ana)
    assert (name_of(ana), name_of(ben)) == ("Annie", "Ana")


def test_a_moderator_erases_a_name_that_no_table_has_and_can_allow_it_again(moderator):
    (user,) = rank("Rudeword")
    chosen, client = {"_selected_action": Competitor.objects.get().pk}, signed_in(user)
    moderator.post(COMPETITORS, {**chosen, "action": "blank"})
    client.post(NAME, {"name": "Rudeword"})
    assert "rudeword" not in stored_text().lower()
    assert len(export(user)["leaderboards"]["blanked_names"]) == 1
    moderator.post(COMPETITORS, {**chosen, "action": "unblank"})
    client.post(NAME, {"name": "Rudeword"})
    assert name_of(user) == "Rudeword"


def test_a_name_that_was_blanked_at_a_table_stays_off_the_leaderboard(ana, ben, moderator):
    table = begun(ana, ben, rated=True)
    path = f"/admin/board_arcade/table/{int(table.id, 16)}/moderate/"
    moderator.post(path, {"blank": match_of(table).seats[0]})
    beat(ana, ben)
    assert wins() == [(1, "", 1)]

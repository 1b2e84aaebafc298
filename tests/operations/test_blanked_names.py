"""A name that a moderator has blanked stays away from the player's later tables."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from board_arcade.hosting import Bot, open_table
from board_arcade.models import Competitor, Participant, Player, Table
from board_arcade.operations import moderating
from board_arcade.operations.tidying import tidy
from board_arcade.results import export
from tests.support.api import Server, column
from tests.support.framing import act
from tests.support.hosting import FOUR, signed_in, users
from tests.support.staging import Guest, stage, stored
from tests.support.visiting import path_of

pytestmark = pytest.mark.django_db


def lobby():
    return stage("ludo", [Guest()], solo=False, start=False)


def name_on_joining(visitor, **fields):
    match = lobby()
    assert act(visitor, match.header.code, "join", **fields).status_code == 200
    match = stored(match)
    return match.names[match.seats[1]]


def blank(name):
    person = Participant.objects.filter(name=name).first()
    moderating.blank_name(person.table, person.number)


def names():
    return set(Participant.objects.values_list("name", flat=True)) - {""}


@pytest.fixture(params=["guest", "account", "vouched"])
def blanked(request):
    """A visitor whose name, Ana Álvarez, has been blanked."""
    visitor = Client()
    if request.param == "account":
        visitor = signed_in(*users("Ana Álvarez"))
    elif request.param == "vouched":
        visitor = Server().frame("ana")
    typed = {"name": "Ana Álvarez"} if request.param == "guest" else {}
    assert name_on_joining(visitor, **typed) == name_on_joining(visitor) == "Ana Álvarez"
    blank("Ana Álvarez")
    return visitor


def test_it_does_not_come_back_at_another_table(blanked):
    assert name_on_joining(blanked) == ""
    assert names() == set()


def test_typing_it_again_is_refused_and_another_is_taken(blanked):
    code = (match := lobby()).header.code
    answer = act(blanked, code, "join", name="ana alvarez")
    assert "A moderator removed that name." in answer.json()["refused"]["message"]
    act(blanked, code, "join", name="Annie")
    answer = act(blanked, code, "rename", person=stored(match).seats[1], name="Ana Álvarez")
    assert answer.json()["refused"]["code"] == "name_blanked"
    assert names() == {"Annie"}


def test_someone_else_may_have_it(blanked):
    assert name_on_joining(Client(), name="Ana Álvarez") == "Ana Álvarez"


def test_a_guest_is_not_offered_it_even_after_tidying_or_signing_in(client):
    name_on_joining(client, name="Rudeword")
    assert "Rudeword" in client.get(path_of(lobby())).text
    blank("Rudeword")
    Table.objects.all().delete()
    Player.objects.update(created_at=timezone.now() - timedelta(2))
    tidy()
    assert "Rudeword" not in client.get(path_of(lobby())).text
    client.force_login(*users("Rudeword"))
    assert name_on_joining(client) == ""


def test_a_reserved_seat_does_not_bring_it_back():
    blog, (user,) = Server(), users("Rudeword")
    blog.open("ana", "ben")
    open_table(FOUR, [user, Bot()])
    blank("Ana Álvarez")
    blank("Rudeword")
    assert column(blog.open("ana", "ben"), "name") == ["", "Ben Brook"]
    assert open_table(FOUR, [user, Bot()]).seats[0].name == ""


def test_it_goes_from_the_tables_that_an_account_played_as_a_guest(client):
    (user,) = users("Rudeword")
    name_on_joining(signed_in(user))
    name_on_joining(client, name="RUDE WORD")
    client.force_login(user)
    blank("Rudeword")
    assert names() == set()


def test_an_account_can_choose_another_and_a_moderator_can_allow_it_again(moderator):
    (user,) = users("Rudeword")
    client = signed_in(user)
    name_on_joining(client)
    blank("Rudeword")
    assert len(export(user)["players"][0]["blanked_names"]) == 1
    assert "A moderator removed that name." in client.post("/account/", {"name": "Rudeword"}).text
    name_on_joining(client, name="Annie")
    assert name_on_joining(client) == "Annie"
    chosen = {"_selected_action": Competitor.objects.get().pk, "action": "unblank"}
    moderator.post("/admin/board_arcade/competitor/", chosen)
    assert name_on_joining(client) == "Rudeword"

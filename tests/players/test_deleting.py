import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.test.utils import isolate_apps

from board_arcade.results import finished_matches
from board_arcade.storage import deleted_players, reading
from tests.support.framing import act, open_room, play_out, seats_of, start

pytestmark = pytest.mark.django_db

NAME = "Zenobia"


@pytest.fixture
def user():
    return User.objects.create(username="z", first_name=NAME)


@pytest.fixture
def code(client, user):
    """A room that the user opened and `client` joined."""
    opener = Client()
    opener.force_login(user)
    code = open_room(opener)
    act(client, code, "join", name="Ben")
    assert NAME in client.get(f"/tables/{code}/").text
    return code


def stored_text():
    with connection.cursor() as cursor:
        tables = [name for name in connection.introspection.table_names() if "arcade" in name]
        rows = []
        for table in tables:
            cursor.execute(f"SELECT * FROM {table}")
            rows += cursor.fetchall()
    return repr(rows)


def test_a_lobby_passes_to_the_next_player(client, user, code):
    user.delete()
    assert act(client, code, "start").status_code == 200
    assert NAME not in stored_text()


def test_a_match_goes_on_with_a_bot_in_the_seat(client, user, code):
    start(code)
    user.delete()
    assert seats_of(client, code) == [1]
    play_out(reading.load(code))
    (result,) = finished_matches()
    assert result.ending == "won"
    assert [(seat.name, seat.is_bot) for seat in result.seats[:2]] == [("", True), ("Ben", False)]
    assert NAME not in stored_text()


def test_a_finished_match_stays_whole_without_the_name(client, user, code):
    match = play_out(start(code))
    User.objects.filter(pk=user.pk).delete()

    assert reading.load(code).position == match.position
    for page in ("", "replay/", "record/"):
        text = client.get(f"/tables/{code}/{page}").text
        assert "Ben" in text
        assert NAME not in text
    assert NAME not in stored_text()
    assert finished_matches()[0].seats[0].user is None
    assert act(client, code, "rematch_with_bots").status_code == 200
    assert seats_of(client, reading.load(code).sequel) == [1]


def test_the_admin_can_delete_a_user_who_has_played(admin_client, user, code):
    start(code)
    admin_client.post(f"/admin/auth/user/{user.pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(pk=user.pk).exists()
    assert NAME not in stored_text()


def test_a_user_may_be_deleted_through_a_proxy_model(user, code):
    with isolate_apps("django.contrib.auth") as apps:

        class Member(User):
            class Meta:
                app_label = "auth"
                proxy = True

        deleted_players.watch_users(apps.get_models())
        Member.objects.get(pk=user.pk).delete()
    assert NAME not in stored_text()

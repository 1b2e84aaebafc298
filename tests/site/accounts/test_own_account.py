"""The account page of the ready-made site."""

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from board_arcade.models import Competitor, Participant, Player
from board_arcade.results import export
from tests.support.hosting import beat, signed_in

PASSWORD = "correct horse"
NEW = dict.fromkeys(["new_password1", "new_password2"], "battery staple")
# Each page that checks the password, with the field that holds it.
CHECKS = {
    "/account/password/": "old_password",
    "/account/email/": "password",
    "/account/delete/": "password",
}


@pytest.fixture
def bo(db):
    return User.objects.create_user("Bo", "rival@example.com")


def stored(user):
    return User.objects.filter(pk=user.pk).values("password", "email").first()


@pytest.mark.parametrize("path", ["/account/", "/account/data/", *CHECKS])
def test_each_page_needs_a_sign_in_and_is_never_cached(client, ana, path):
    assert client.get(path).url == client.post(path).url == f"/sign-in/?next={path}"
    assert "no-store" in signed_in(ana).get(path)["Cache-Control"]


def test_the_public_name_is_the_one_that_the_app_shows(ana, bo):
    client = signed_in(ana)
    assert 'value="Bo"' in signed_in(bo).get("/account/").text
    page = client.post("/account/", {"name": " <b>Reina</b>\t 🎲 "}, follow=True).text
    assert "Your public name is saved." in page
    assert 'value="&lt;b&gt;Reina&lt;/b&gt; 🎲"' in page
    beat(get_user(client), bo)
    assert export(ana)["leaderboards"]["name"] == "<b>Reina</b> 🎲"
    # So there is one place to change it.
    assert "/your-matches/name/" not in client.get("/your-matches/").text


def test_a_new_name_replaces_the_old_one_on_leaderboards_at_once(ana, bo):
    beat(bo, ana)
    signed_in(bo).post("/account/", {"name": "Knight"})
    assert export(bo)["leaderboards"]["name"] == "Knight"


def test_a_name_that_was_blanked_on_leaderboards_is_refused(ana, bo):
    beat(bo, ana)
    Competitor.blank(Competitor.objects.get(name="Bo").account, "Bo")
    assert "A moderator removed that name." in signed_in(bo).post("/account/", {"name": "BO"}).text
    assert export(bo)["leaderboards"]["name"] == ""


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        (" ", "required"),
        ("ana@example.com", "cannot have an @"),
        ("\u3164", "cannot be shown"),
        ("A\x07na", "cannot be shown"),
        ("a" * 41, "at most 40"),
    ],
)
def test_a_name_that_the_app_would_not_show_is_refused(ana, name, problem):
    assert problem in signed_in(ana).post("/account/", {"name": name}).text
    assert User.objects.get().first_name == ""


def test_a_changed_password_signs_out_only_the_other_devices(ana):
    phone, laptop = signed_in(ana), signed_in(ana)
    answer = phone.post("/account/password/", {"old_password": PASSWORD, **NEW}, follow=True)
    assert "Your password is changed" in answer.text
    assert get_user(phone).check_password("battery staple")
    assert get_user(laptop).is_anonymous


def test_an_email_address_is_changed_and_removed(ana):
    client = signed_in(ana)
    assert "ana@example.com" in client.get("/account/").text
    for email in ("new@example.com", ""):
        client.post("/account/email/", {"email": email, "password": PASSWORD})
        assert stored(ana)["email"] == email
    assert "/account/email/" not in client.get("/account/").text


def test_an_address_like_the_username_does_not_take_the_public_name_away(db):
    client = signed_in(User.objects.create_user("Cy", password=PASSWORD))
    client.post("/account/email/", {"email": "cy@example.com", "password": PASSWORD})
    assert 'value="Cy"' in client.get("/account/").text


def test_every_check_of_the_password_shares_one_limit(ana):
    thief, before = signed_in(ana), stored(ana)

    def attempt(path, password):
        return thief.post(path, {CHECKS[path]: password, "email": "thief@example.com", **NEW})

    for path in [*CHECKS, *CHECKS][:5]:
        assert "That is not your password." in attempt(path, "a guess").text
    assert [attempt(path, PASSWORD).status_code for path in CHECKS] == [429] * 3
    assert stored(ana) == before
    kept = str(list(AccessAttempt.objects.values()))
    assert [each for each in ("guess", "battery", "Ana") if each in kept] == []
    owners = signed_in(ana).post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert owners.status_code == 302


def test_the_admins_own_page_checks_no_password(admin_client, admin_user):
    answer = admin_client.post("/admin/password_change/", {"old_password": "password", **NEW})
    assert answer.url == "/account/password/"
    assert get_user(admin_client).password == admin_user.password


def test_the_download_has_the_account_and_the_apps_export_and_nobody_else(ana, bo):
    beat(ana, bo)
    answer = signed_in(ana).get("/account/data/")
    data = answer.json()
    assert answer["Content-Disposition"] == 'attachment; filename="my-data.json"'
    assert (data["account"]["username"], data["account"]["email"]) == ("Ana", "ana@example.com")
    assert (data["arcade"], len(data["arcade"]["matches"])) == (export(ana), 1)
    assert [each for each in (ana.password, '"Bo"', bo.email) if each in answer.text] == []


def test_deleting_erases_the_account_and_leaves_the_rival(ana, bo):
    beat(ana, bo)
    LogEntry.objects.log_actions(bo.pk, User.objects.filter(pk=ana.pk), CHANGE)
    client, ratings = signed_in(ana), export(bo)["ratings"]
    assert (client.get("/account/delete/").status_code, bool(stored(ana))) == (200, True)
    page = client.post("/account/delete/", {"password": PASSWORD}, follow=True).text
    assert "Your account is deleted." in page
    assert (list(User.objects.all()), dict(client.session)) == ([bo], {})
    assert [each.user_id for each in Player.objects.all()] == [bo.pk]
    assert [each.name for each in Participant.objects.all()] == ["Bo"]
    assert (export(bo)["ratings"], LogEntry.objects.count()) == (ratings, 0)
    assert "is deleted" not in client.get("/").text + Client().get("/").text


def test_the_last_superuser_stays(db):
    first, second = (User.objects.create_superuser(x, password=PASSWORD) for x in ("one", "two"))
    User.objects.create_superuser("gone", is_active=False)
    assert signed_in(first).post("/account/delete/", {"password": PASSWORD}).status_code == 302
    refused = signed_in(second).post("/account/delete/", {"password": PASSWORD})
    assert "You are the only superuser." in refused.text
    in_admin = signed_in(second).post(f"/admin/auth/user/{second.pk}/delete/", {"post": "yes"})
    assert in_admin.status_code == 403
    assert (bool(stored(first)), bool(stored(second))) == (False, True)

"""Notices by mail, through a real mail server on loopback."""

import json
import re
from io import StringIO
from types import ModuleType

import pytest
from django.conf.urls.i18n import i18n_patterns
from django.contrib.auth.models import User
from django.core import checks
from django.core.management import call_command
from django.test import Client
from django.utils import translation

from arcade import urls
from board_arcade import results, timing
from board_arcade.hosting import open_table
from board_arcade.mail import sending, writing
from board_arcade.models import Preferences, Wait
from tests.support.api import Server
from tests.support.days import HOUR, choose, due
from tests.support.hosting import FOUR, do, match_of, result_of, signed_in
from tests.support.servers import free_port
from tests.support.smtp import PUBLIC

pytestmark = pytest.mark.django_db

# Seeds for the dice.
A, B = "a" * 32, "b" * 32


@pytest.fixture
def box(mail_server):
    return mail_server()


def user(name):
    return User.objects.create(
        username=name[:3], first_name=name, email=f"{name[:3].lower()}@example.com"
    )


@pytest.fixture
def ana():
    return user("Ana")


@pytest.fixture
def ben():
    return user("Ben")


def sent(box):
    due()
    return [(mail["To"][:3], mail["Subject"]) for mail in box.take()]


def path(url):
    return url.strip("<>").removeprefix(PUBLIC)


def test_a_rated_game_of_ludo_is_played_by_two_who_are_never_there_together(
    box, ana, ben, calendar, tmp_path
):
    table = open_table("ludo", [ana, ben], days=1, rated=True, invited_by=ana)
    do(ana, table, "seed", seed=A)
    assert sent(box) == [("ben", "Ana challenges you to Ludo")]
    do(ben, table, "accept", seed=B)
    mailed, clients = set(), {each: signed_in(each) for each in (ana, ben)}

    while not (result := result_of(table)).ending:
        calendar.let_pass(2 * HOUR)
        if (turn := result_of(table).turn) is None:
            assert not box.mails
            continue
        player, rival = ((ana, ben), (ben, ana))[turn]
        (mail,) = box.take()
        assert (mail["To"], mail["Subject"]) == (
            player.email,
            f"Your turn in Ludo with {rival.first_name}",
        )
        assert sent(box) == []
        assert (len(results.waiting_for(player)), results.waiting_for(rival)) == (1, [])

        page = clients[player].get(path(re.search(r"https:\S+", mail.get_content())[0]))
        assert len(page.context["table"]["offers"]) > 1
        do(player, table, "poll")
        assert [each.is_away for each in match_of(table).seated()] == [turn == 1, turn == 0]
        choose(player, table)
        mailed.add(player)

    assert (result.ending, result.rated, sent(box)) == ("won", True, [])
    assert sorted(results.ratings_of(each)["ludo"].rating for each in (ana, ben)) == [895, 1105]
    assert mailed == {ana, ben}
    record = clients[ana].get(path(table.url) + "record/")
    assert json.dumps([A, B]) in record.text
    (tmp_path / "record.json").write_bytes(record.content)
    call_command("arcade_replay", tmp_path / "record.json", stdout=(said := StringIO()))
    assert "The record is consistent." in said.getvalue()


def test_nothing_is_sent_or_saved_up_unless_the_host_turns_it_on(ana, ben, mail_server, mailoutbox):
    open_table(FOUR, [ana, ben], days=1)
    due()
    assert (mailoutbox, sent(mail_server())) == ([], [])


def test_only_arcade_due_sends(box, ana, ben):
    table = open_table(FOUR, [ana, ben], days=1)
    choose(ana, table)
    signed_in(ben).get("/")
    assert box.mails == []
    assert sent(box) == [("ben", "Your turn in Four in a Row with Ana")]


def test_someone_who_is_at_the_table_is_mailed_only_once_they_have_gone(box, ana, ben, calendar):
    table = open_table(FOUR, [ana, ben], days=1)
    do(ana, table, "poll")
    assert sent(box) == []
    calendar.let_pass(60)
    assert len(box.take()) == 1


def test_turns_get_one_mail_an_hour_which_gathers_all_that_wait(box, ana, ben, calendar):
    tables = [open_table(FOUR, [ana, ben], days=1)]
    assert len(sent(box)) == 1
    tables += [open_table(FOUR, [ana, ben], days=days) for days in (3, 7)]
    open_table(FOUR, [ana, ben], days=7, invited_by=ben)
    assert sent(box) == [("ana", "Ben challenges you to Four in a Row")]
    calendar.let_pass(HOUR - 60)
    assert box.mails == []
    calendar.let_pass(61)
    (mail,) = box.take()
    assert mail["Subject"] == "4 games wait for you"
    assert re.findall(r"https:\S+", mail.get_content())[:3] == [each.url for each in tables]
    calendar.let_pass(2 * HOUR)
    assert box.mails == []


def test_a_near_deadline_gets_one_mail(box, ana, ben, calendar):
    open_table(FOUR, [ana, ben], days=1)
    sent(box)
    calendar.let_pass(18 * HOUR + 60)
    (mail,) = box.take()
    assert mail["Subject"] == "Time is running out: Your turn in Four in a Row with Ben"
    assert "5\xa0hours, 5" in mail.get_content()
    calendar.let_pass(HOUR)
    assert box.mails == []


def test_it_is_in_the_players_language_and_a_name_stays_text(box, ana):
    phone, desktop = signed_in(ana), signed_in(ana)
    for device, language in ((phone, "es"), (desktop, "en"), (phone, "es")):
        device.get("/", headers={"Accept-Language": language})
    open_table(FOUR, [ana, user("Bob <b>&\r\nBcc: x")], days=1)
    due()
    (mail,) = box.take()
    assert mail["Subject"] == "Te toca en Cuatro en línea con Bob <b>& Bcc: x"
    assert "con Bob <b>& Bcc: x" in mail.get_content()
    assert "Para dejar de recibir" in mail.get_content()


def test_links_work_under_language_prefixes_for_a_user_of_unknown_language(box, ana, ben, settings):
    settings.LANGUAGE_CODE = "en-us"
    settings.MIDDLEWARE = [
        "django.middleware.locale.LocaleMiddleware" if "OfferedLanguages" in each else each
        for each in settings.MIDDLEWARE
    ]
    settings.ROOT_URLCONF = ModuleType("prefixed")
    settings.ROOT_URLCONF.urlpatterns = i18n_patterns(*urls.urlpatterns)
    with translation.override("en-us"):
        table = open_table(FOUR, [ana, ben], days=1)
        due()
    links = [table.url, *re.findall(r"https:\S+", box.take()[0].get_content())]
    assert [Client().get(path(link)).status_code for link in links] == [200] * 3


def test_one_click_stops_it_and_a_scanner_that_opens_the_link_does_not(box, ana, ben, settings):
    settings.MIDDLEWARE = [
        *settings.MIDDLEWARE,
        "django.contrib.auth.middleware.LoginRequiredMiddleware",
    ]
    open_table(FOUR, [ana, ben], days=1)
    due()
    (mail,), stranger = box.take(), Client(enforce_csrf_checks=True)
    link = mail["List-Unsubscribe"].strip()
    assert link.encode() in box.raw[0]
    assert link.strip("<>") in mail.get_content()
    assert "Stop these mails" in stranger.get(path(link)).text
    assert Preferences.of(str(ana.pk)).takes_mail

    name, _, value = mail["List-Unsubscribe-Post"].partition("=")
    assert stranger.post(path(link), {name: value}).status_code == 200
    open_table(FOUR, [ana, ben], invited_by=ben)
    assert (sent(box), Wait.objects.exclude(mail_at=None).count()) == ([], 0)
    stranger.post(path(link), {"resume": ""})
    assert Preferences.of(str(ana.pk)).takes_mail
    assert stranger.post(path(link).replace(":", "x:")).status_code == 404


@pytest.mark.parametrize(
    "change", [{"email": ""}, {"email": "a@example.com, b@example.com"}, {"is_active": False}]
)
def test_only_an_active_accounts_own_address_gets_any(box, ana, ben, change):
    open_table(FOUR, [ana, ben], days=1)
    Server().open(str(ben.pk), "cy", listing=FOUR, days=1)
    User.objects.filter(pk=ana.pk).update(**change)
    assert sent(box) == []


def test_a_mail_server_that_is_down_loses_nothing(use_mail, mail_server, ana, ben, logged_faults):
    use_mail(f"smtp+plain://127.0.0.1:{free_port()}?from=games@example.com")
    open_table(FOUR, [ana, ben], days=1)
    open_table(FOUR, [ben, ana], days=1)
    due()
    box = mail_server()
    call_command("arcade_due", verbosity=0, in_server=True)
    assert box.mails == []
    assert (sorted(to for to, _ in sent(box)), sent(box)) == (["ana", "ben"], [])
    assert len(logged_faults()) == 1


def test_mails_that_are_rejected_are_tried_again_after_an_hour(box, ana, ben, calendar):
    open_table(FOUR, [ana, ben], days=1)
    open_table(FOUR, [ben, ana], days=1)
    box.refuses = True
    due()
    box.refuses = False
    assert sent(box) == []
    calendar.let_pass(HOUR + 1)
    assert len(box.take()) == 2


def test_the_news_that_a_live_challenge_is_accepted_is_not_held_back(box, ana, ben):
    open_table(FOUR, [ana, ben], days=1)
    assert len(sent(box)) == 1
    do(ben, open_table(FOUR, [ana, ben], invited_by=ana), "accept")
    assert sent(box) == [("ana", "Your table is ready for Four in a Row with Ben")]


def test_after_an_outage_the_reminder_comes_before_the_true_deadline(box, ana, ben, calendar):
    open_table(FOUR, [ana, ben], days=3)
    sent(box)
    calendar.be_down(48 * HOUR)
    due()
    calendar.let_pass(7 * HOUR)
    assert box.mails == []
    calendar.let_pass(50 * HOUR)
    (mail,) = box.take()
    assert re.search(r"1[45]\xa0hours", mail.get_content())


def test_a_refused_address_holds_up_nobody_else(box, ana, ben, calendar):
    open_table(FOUR, [ana, ben], days=1)
    open_table(FOUR, [ben, ana], days=1)
    box.unknown.add(ana.email)
    assert [to for to, _ in sent(box)] == ["ben"]
    box.unknown.clear()
    calendar.let_pass(HOUR + 1)
    assert [mail["To"] for mail in box.take()] == [ana.email]


def test_a_crash_repeats_only_the_mail_in_hand(box, ana, ben, calendar):
    for player in (ana, ben, user("Cat")):
        open_table(FOUR, [player, ana if player != ana else ben], days=1)
    send = writing.Mail.send

    def die_after_bens(mail):
        send(mail)
        if mail.to == [ben.email]:
            # As it would be left, had the process no chance to tidy up.
            left_behind.update(claimed_until=Preferences.of(str(ben.pk)).claimed_until)
            raise SystemExit

    with pytest.MonkeyPatch.context() as patch:
        left_behind = {}
        patch.setattr(writing.Mail, "send", die_after_bens)
        with pytest.raises(SystemExit):
            due()
    Preferences.change(str(ben.pk), **left_behind)
    assert [to for to, _ in sent(box)] == ["ana", "ben", "cat"]
    calendar.let_pass(timing.MAIL_CLAIM + 1)
    assert ([to for to, _ in sent(box)], sent(box)) == (["ben"], [])


def test_a_second_run_that_overlaps_the_first_repeats_nothing(box, ana, ben, monkeypatch):
    open_table(FOUR, [ana, ben], days=1)
    open_table(FOUR, [ben, ana], days=1)
    send = writing.Mail.send
    monkeypatch.setattr(writing.Mail, "send", lambda mail: (sending.send_owed(), send(mail)))
    assert sorted(to for to, _ in sent(box)) == ["ana", "ben"]


def test_the_export_has_the_preferences_and_erasing_removes_them(box, ana, ben):
    client = signed_in(ana)
    client.post("/your-matches/preferences/", {"takes_mail": "false"}, follow=True)
    own = json.loads(json.dumps(results.export(ana)))["preferences"]
    assert (own["takes_mail"], own["language"]) == (False, "en")
    ana.delete()
    assert not Preferences.objects.exists()


def test_mail_needs_the_sites_address(settings):
    settings.BOARD_ARCADE = {"SEND_MAIL": True}
    assert "board_arcade.E009" in [each.id for each in checks.run_checks(tags=["board_arcade"])]

import logging
import time

import jwt
import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from board_arcade.models import Player
from board_arcade.players import tokens
from board_arcade.storage import reading
from tests.support.framing import (
    Frame,
    act,
    ask_for_room,
    config_in,
    open_room,
    register_site,
    seats_of,
    voucher,
)
from tests.support.manual import defined_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def site():
    return register_site()


def ahead(seconds):
    return int(time.time()) + seconds


def test_the_manuals_token_signs_a_user_in(site):
    vouch = defined_in("site-owners/embedding.md", "vouch.py")["vouch"]
    frame = Frame(site, vouch(site.secret, 42, "Ana"))
    code = open_room(frame)
    assert frame.problem is None
    assert list(reading.load(code).names.values()) == ["Ana"]
    assert seats_of(Frame(site, voucher(site, sub=42)), code) == [0]
    assert not Session.objects.exists()


def with_header(site, **header):
    claims = jwt.decode(voucher(site), options={"verify_signature": False})
    return jwt.encode(claims, site.secret, headers=header)


FAULTS = {
    "expired": (lambda site: voucher(site, exp=ahead(-120)), "has expired"),
    "too lasting": (lambda site: voucher(site, exp=ahead(7200)), "at most 15 minutes"),
    "milliseconds": (lambda site: voucher(site, exp=ahead(60) * 1000), "at most 15 minutes"),
    "absurd expiry": (lambda site: voucher(site, exp=10**400), "at most 15 minutes"),
    "worded expiry": (lambda site: voucher(site, exp="soon"), "“exp” must be a number"),
    "endless": (lambda site: voucher(site, exp=float("inf")), "“exp” must be a number"),
    "worded start": (lambda site: voucher(site, nbf="2030-01-01"), "“nbf” must be a number"),
    "listed date": (lambda site: voucher(site, iat=[1]), "“iat” must be a number"),
    "header": (lambda site: with_header(site, crit=["other"], other=1), "its header"),
    "future": (lambda site: voucher(site, iat=ahead(7200)), "dated in the future"),
    "no exp": (lambda site: voucher(site, exp=None), "no “exp”"),
    "no iss": (lambda site: voucher(site, iss=None), "no “iss”"),
    "no aud": (lambda site: voucher(site, aud=None), "no “aud”"),
    "no sub": (lambda site: voucher(site, sub=None), "no “sub”"),
    "empty sub": (lambda site: voucher(site, sub=""), "“sub” must be"),
    "long sub": (lambda site: voucher(site, sub="x" * 201), "“sub” must be"),
    "true sub": (lambda site: voucher(site, sub=True), "“sub” must be"),
    "null in sub": (lambda site: voucher(site, sub="a\0"), "“sub” must be"),
    "issuer": (lambda site: voucher(site, iss="blo"), "“iss” must be “blog”"),
    "audience": (lambda site: voucher(site, aud="blog"), "“aud” must be “board-arcade”"),
    "unsigned": (lambda site: voucher(site, "", "none"), "“alg” must be “HS256”"),
    "algorithm": (lambda site: voucher(site, "k" * 64, "HS512"), "“alg” must be “HS256”"),
    "secret": (lambda site: voucher(site, "k" * 64), "this site's secret"),
    "placeholder": (lambda site: "<?= $token ?>", "not a JWT"),
    "not ASCII": (lambda site: "ñ.ñ.ñ", "not a JWT"),
    "huge": (lambda site: voucher(site, name="x" * 5000), "longer than 4,096"),
}


@pytest.mark.parametrize(("make", "message"), FAULTS.values(), ids=FAULTS)
def test_a_bad_token_is_explained_and_leaves_a_guest(site, caplog, make, message):
    caplog.set_level(logging.DEBUG)
    token = make(site)
    frame = Frame(site, token)
    assert message in frame.problem
    open_room(frame)
    assert Player.objects.get().subject == ""
    assert token not in frame.problem + caplog.text


def test_a_clock_that_is_a_little_ahead_is_forgiven(site):
    assert Frame(site, voucher(site, iat=ahead(30), exp=ahead(930))).problem is None


def test_a_token_may_be_numbered(site):
    assert Frame(site, voucher(site, jti=7)).problem is None


def test_ids_that_only_look_alike_are_different_players(site):
    ids = ["jose", "JOSE", "josé", "jose ", "😀", "😎"]
    codes = [open_room(Frame(site, voucher(site, sub=each))) for each in ids]
    assert sorted(Player.objects.values_list("subject", flat=True)) == sorted(ids)
    for own, each in zip(codes, ids, strict=True):
        frame = Frame(site, voucher(site, sub=each))
        assert [code for code in codes if seats_of(frame, code)] == [own]


def test_sites_whose_keys_differ_in_case_share_no_player(site):
    other = register_site("BLOG")
    code = open_room(Frame(site, voucher(site)))
    frame = Frame(other, voucher(other))
    assert (frame.problem, seats_of(frame, code)) == (None, [])


def test_a_token_in_a_query_string_counts_for_nothing(client, site):
    answer = client.post(f"/host-sites/blog/enter/?voucher={voucher(site)}")
    assert tokens.read_token(answer.json()["token"]).subject == ""
    assert not answer.cookies


def test_the_same_user_id_from_two_sites_is_two_players(site):
    shop = register_site("shop")
    first, second = Frame(site, voucher(site)), Frame(shop, voucher(shop))
    code = open_room(first)
    act(second, code, "join")
    assert (seats_of(first, code), seats_of(second, code)) == ([0], [1])
    assert Frame(shop, voucher(site, iss="shop")).problem


def test_a_guest_comes_back_only_through_the_same_site(site):
    frame = Frame(site)
    code = open_room(frame)
    assert seats_of(Frame(site, guest=frame.guest), code) == [0]
    assert seats_of(Frame(site, guest=frame.guest[:-2]), code) == []
    assert seats_of(Frame(register_site("shop"), guest=frame.guest), code) == []


def test_a_guests_seat_goes_with_the_user_who_signs_in(site):
    guest = Frame(site)
    code = open_room(guest)
    user = Frame(site, voucher(site), guest.guest)
    assert seats_of(user, code) == seats_of(Frame(site, voucher(site)), code) == [0]
    # What the page keeps after that belongs to whoever uses the browser next.
    assert seats_of(Frame(site, guest=user.guest), code) == []
    assert seats_of(Frame(site, voucher(site, sub="43"), user.guest), code) == []


def test_a_guests_token_is_spent_by_signing_in(site):
    guest = Frame(site)
    open_room(guest)
    code = open_room(Frame(site, voucher(site), guest.guest))
    assert act(guest, code, "start").json()["refused"]["code"] == "bad_token"
    assert seats_of(Frame(site, guest=guest.guest), code) == []


def test_a_user_gets_no_seat_of_the_next_one_in_that_browser(site):
    user = Frame(site, voucher(site))
    code = open_room(Frame(site, guest=user.guest))
    assert seats_of(user, code) == []


def test_a_token_gets_nothing_from_cookies(client, site):
    code = open_room(client)
    client.defaults.update(Frame(site).defaults)
    assert seats_of(client, code) == []


def test_without_a_token_a_post_needs_csrf():
    assert ask_for_room(Client(enforce_csrf_checks=True)).status_code == 403


def test_a_vouched_visit_runs_out_before_a_guests(site, monkeypatch):
    user, guest = Frame(site, voucher(site)), Frame(site)
    later = time.time() + 13 * 60 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    answer = ask_for_room(user)
    assert answer.status_code == 401
    assert "Reload the page" in answer.json()["refused"]["message"]
    assert ask_for_room(guest).status_code == 200


def test_rotation_keeps_the_previous_secret_until_it_is_retired(admin_client, site):
    def choose(action):
        fields = {"action": action, "_selected_action": site.pk}
        admin_client.post("/admin/board_arcade/hostsite/", fields)
        site.refresh_from_db()

    old = voucher(site)
    choose("rotate_secret")
    by_old, by_new, guest = Frame(site, old), Frame(site, voucher(site)), Frame(site)
    assert by_old.problem is by_new.problem is None
    code = open_room(by_old)
    choose("retire_previous_secret")
    assert "this site's secret" in Frame(site, old).problem
    assert [ask_for_room(each).status_code for each in (by_old, by_new, guest)] == [401, 200, 200]
    assert seats_of(Frame(site, voucher(site)), code) == [0]


def test_deleting_a_site_ends_its_visits(site):
    visits = [Frame(site), Frame(site, voucher(site)), Frame(register_site("shop"))]
    site.delete()
    assert [ask_for_room(each).status_code for each in visits] == [401, 401, 200]


@pytest.mark.parametrize(
    ("asked", "link"),
    [
        ("https://blog.example/play#arcade=ludo:", "https://blog.example/play#arcade=ludo:{}"),
        ("javascript:void(0)", "http://testserver/tables/{}/"),
        ("", "http://testserver/tables/{}/"),
    ],
)
def test_an_invite_can_lead_to_the_sites_own_page(site, asked, link):
    frame = Frame(site)
    code = open_room(frame)
    part = frame.get(f"/tables/{code}/part/", headers={"X-Arcade-Invite": asked})
    assert f'value="{link.format(code)}"' in part.text


@pytest.mark.parametrize(
    ("asked", "used"), [("es", "es"), ("es_MX", "es"), ("xx", "en"), ("", "en")]
)
def test_a_frame_chooses_among_the_arcades_languages(site, settings, asked, used):
    settings.LANGUAGES = [("en", "English"), ("es", "Español")]
    part = Frame(site).get("/embed/ludo/part/", headers={"X-Arcade-Language": asked})
    assert config_in(part)["language"] == used

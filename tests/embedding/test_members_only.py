"""Behind `LoginRequiredMiddleware`, frames let in only those for whom their site vouches."""

import pytest
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from board_arcade.models import Listing
from board_arcade.moments import week_of
from board_arcade.players.passes import read_pass
from board_arcade.storage.scoring.models import Competitor, Standing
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
from tests.support.listings import set_listing

pytestmark = pytest.mark.django_db

WALL = "django.contrib.auth.middleware.LoginRequiredMiddleware"
LEADERBOARD = "/embed/ludo/leaderboard/?host=blog"


class OnlyAroundTheShop(LoginRequiredMiddleware):
    def process_view(self, request, *args):
        return super().process_view(request, *args) if request.path.startswith("/shop/") else None


class Everywhere(LoginRequiredMiddleware):
    redirect_field_name = "back"


@pytest.fixture(autouse=True)
def site():
    return register_site()


@pytest.fixture
def build_wall(settings):
    def build_wall(path=WALL):
        settings.MIDDLEWARE = [*settings.MIDDLEWARE, path]

    return build_wall


def test_a_vouched_user_plays(client, site, build_wall):
    build_wall()
    assert client.get("/embed/ludo/?host=blog").status_code == 200
    assert client.get("/embed.js").url.endswith("/embed.js")
    frame = Frame(site, voucher(site))
    assert seats_of(frame, open_room(frame)) == [0]


@pytest.mark.parametrize("wall", [WALL, f"{__name__}.Everywhere"])
def test_a_guest_from_before_the_wall_gets_nothing(site, build_wall, wall):
    guest = Frame(site)
    code = open_room(guest, "ludo")
    build_wall(wall)
    paths = ["/embed/ludo/part/", "/your-games/part/", "/cards/part/", "/", "/games/ludo/"]
    paths += [f"/tables/{code}/{rest}" for rest in ("", "part/", "pass/", "record/", "result/")]
    answers = [guest.get(path) for path in paths]
    answers += [ask_for_room(guest), act(guest, code, "poll")]
    refusal = {"refused": {"code": "sign_in", "message": "Please sign in to play."}}
    assert [(each.status_code, each.json()) for each in answers] == [(401, refusal)] * len(answers)
    assert seats_of(Frame(site, voucher(site), guest.guest), code) == [0]


def test_cookies_do_not_let_a_guests_token_in(site, build_wall):
    build_wall()
    client = Client(headers={"X-Arcade-Token": Frame(site).entry["token"]})
    client.force_login(User.objects.create(username="ana"))
    assert ask_for_room(client).status_code == 401


def test_a_wall_that_spares_the_arcade_spares_its_frames(site, build_wall):
    build_wall(f"{__name__}.OnlyAroundTheShop")
    guest = Frame(site)
    assert seats_of(guest, open_room(guest)) == [0]


def test_only_a_vouched_users_pass_outlasts_the_building_of_the_wall(site, build_wall):
    visitors = [Frame(site), Client(), Frame(site, voucher(site))]
    parts = [each.get(f"/tables/{open_room(each)}/part/") for each in visitors]
    passes = [read_pass(config_in(part)["pass"]) for part in parts]
    assert [each.holds() for each in passes] == [True, True, True]
    build_wall()
    assert [each.holds() for each in passes] == [False, False, True]


def test_a_frames_page_shows_nothing_of_its_listing(client, build_wall):
    set_listing("ludo", title="For members")
    assert "For members" in client.get("/embed/ludo/?host=blog").text
    build_wall()
    assert "For members" not in client.get("/embed/ludo/?host=blog").text


def test_a_leaderboard_is_for_the_sites_own_users(client, site, build_wall):
    set_listing("ludo", has_leaderboard=True)
    competitor = Competitor.objects.create(site="blog", subject="7", name="Inés")
    Standing.objects.create(
        competitor=competitor,
        site="blog",
        listing=Listing.objects.get(slug="ludo").key,
        week=week_of(timezone.now()),
        wins=1,
    )
    assert "Inés" in client.get(LEADERBOARD).text
    build_wall()
    shop, revoked = register_site("shop"), Frame(site, voucher(site))
    site.rotate_secret()
    site.rotate_secret()
    forger = Client(headers={"X-Arcade-Token": "junk"})
    for outsider in (client, Frame(site), Frame(shop, voucher(shop)), revoked, forger):
        page = outsider.get(LEADERBOARD).text
        assert "Inés" not in page
        assert "Please sign in" in page
    assert "Inés" in Frame(site, voucher(site)).get(LEADERBOARD).text
    assert Client().get("/games/ludo/leaderboard.json?host=blog").status_code == 302

"""Only a token that a site made for the API opens it."""

import time

import pytest

from board_arcade.models import Competitor, Table
from tests.support.api import CALLS, Server, api_token, code_of, refusal
from tests.support.framing import Frame, voucher

pytestmark = pytest.mark.django_db

REFUSED = "The token was refused: "
WRONG_AUDIENCE = "its “aud” must be “board-arcade-api”."
WRONG_SECRET = "it was not signed with this site's secret."


def fault(server, token, **options):
    """None if the token is accepted."""
    answer = server.call("GET", "matches/", token=token, **options)
    if answer.status_code == 200:
        return None
    assert answer.status_code == 401
    assert token not in answer.text
    return refusal(answer)[1].removeprefix(REFUSED)


def test_no_endpoint_does_anything_for_a_voucher_a_cookie_or_no_token(admin_user):
    blog = Server()
    blog.open()
    blog.client.force_login(admin_user)
    before = blog.export("ana")
    for header in ("", "Bearer", api_token(blog.site), f"Bearer {voucher(blog.site, sub='ana')}"):
        for call in CALLS:
            assert blog.call(*call, headers={"Authorization": header}).status_code == 401
    assert blog.export("ana") == before
    assert (Table.objects.count(), Competitor.objects.count()) == (1, 0)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"aud": "board-arcade", "sub": "ana"}, WRONG_AUDIENCE),
        ({"aud": ["board-arcade", "board-arcade-api"], "sub": "ana"}, WRONG_AUDIENCE),
        ({"aud": None}, "it has no “aud”."),
        ({"exp": None}, "it has no “exp”."),
        ({"iss": "nobody"}, "its “iss” must be the key of a host site."),
        ({"iss": None}, "its “iss” must be the key of a host site."),
        ({"algorithm": "none", "secret": ""}, "its “alg” must be “HS256”."),
        ({"padding": "x" * 4096}, "it is longer than 4,096 characters."),
    ],
)
def test_a_token_with_a_wrong_claim_is_refused_with_the_reason(changes, why):
    blog = Server()
    assert fault(blog, api_token(blog.site, **changes)) == why


@pytest.mark.parametrize(
    ("seconds", "why"),
    [
        (-61, "it has expired."),
        (15 * 60, None),
        (60 * 60, "its “exp” must be at most 15 minutes ahead."),
    ],
)
def test_a_token_is_short_lived(seconds, why):
    blog = Server()
    assert fault(blog, api_token(blog.site, exp=int(time.time()) + seconds)) == why


@pytest.mark.parametrize("key", ["blog", "board-arcade", "board-arcade-api"])
def test_a_signed_result_is_refused_whatever_the_sites_key(key):
    site = Server(key)
    code = code_of(site.resign("ben", "ana"))
    signed = site.frame("ana").get(f"/tables/{code}/result/").json()["signed"]
    assert fault(site, signed) in (WRONG_AUDIENCE, "its “iss” must be the key of a host site.")


def test_a_frames_token_is_refused():
    blog = Server()
    assert fault(blog, blog.frame("ana").defaults["HTTP_X_ARCADE_TOKEN"]) == "it is not a JWT."


def test_one_site_cannot_sign_for_another():
    blog, shop = Server("blog"), Server("shop")
    assert fault(blog, api_token(blog.site, secret=shop.site.secret)) == WRONG_SECRET


def test_the_previous_secret_works_until_it_is_retired():
    blog = Server()
    old = api_token(blog.site)
    blog.site.rotate_secret()
    assert fault(blog, old) is None
    blog.site.previous_secret = ""
    blog.site.save()
    assert fault(blog, old) == WRONG_SECRET
    assert fault(blog, api_token(blog.site)) is None


def test_an_api_token_is_no_voucher():
    site = Server().site
    assert Frame(site, api_token(site, sub="ana")).problem.endswith("must be “board-arcade”.")


def test_the_scheme_may_be_in_any_case():
    blog = Server()
    headers = {"Authorization": f"bearer  {api_token(blog.site)} "}
    assert blog.call("GET", "matches/", headers=headers).status_code == 200

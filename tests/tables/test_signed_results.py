import jwt
import pytest
from django.test import Client

from board_arcade.results import finished_matches, read_signed_result
from board_arcade.tables import signed_results
from tests.support.framing import Frame, act, open_room, play_out, register_site, start, voucher
from tests.support.manual import defined_in

pytestmark = pytest.mark.django_db

verify = defined_in("site-owners/embedding.md", "verify.py")["verify"]


def test_each_site_gets_a_signed_result_with_its_own_users_only(admin_client, admin_user):
    blog, shop = register_site("blog"), register_site("shop")
    ana, ben = Frame(blog, voucher(blog, name="Ana")), Frame(shop, voucher(shop, sub="7"))
    code = open_room(ana)
    for other in (ben, admin_client):
        act(other, code, "join")
    match = play_out(start(code))
    for_blog, for_shop, for_us = (
        each.get(f"/tables/{code}/result/").json() for each in (ana, ben, admin_client)
    )

    claims = verify(blog.secret, for_blog["signed"])
    assert for_blog["result"].items() <= claims.items()
    assert (claims["match"], claims["seats"][0]["name"]) == (match.header.public_id, "Ana")
    assert [seat["user"] for seat in claims["seats"]] == ["42", None, None, None]
    assert [seat["user"] for seat in for_shop["result"]["seats"]] == [None, "7", None, None]
    own = read_signed_result(for_us["signed"])
    assert [seat["user"] for seat in own["seats"]] == [None, None, str(admin_user.pk), None]
    assert [(seat.site, seat.site_user) for seat in finished_matches()[0].seats[:3]] == [
        ("blog", "42"),
        ("shop", "7"),
        ("", ""),
    ]

    with pytest.raises(jwt.InvalidTokenError):
        verify(blog.secret, for_shop["signed"])
    with pytest.raises(jwt.InvalidTokenError):
        read_signed_result(for_blog["signed"])
    assert Frame(blog, for_blog["signed"]).problem


def test_a_result_outlives_its_secret_key_while_that_is_a_fallback(client, settings, monkeypatch):
    code = open_room(client)
    match = play_out(start(code))

    def signed():
        return client.get(f"/tables/{code}/result/").json()["signed"]

    before = signed()
    with monkeypatch.context() as patch:
        patch.setattr(signed_results, "LIFETIME_SECONDS", -1)
        expired = signed()
    settings.SECRET_KEY_FALLBACKS = ["an older key", settings.SECRET_KEY]
    settings.SECRET_KEY = "a new key"
    after = signed()
    for each in (before, after):
        assert read_signed_result(each)["match"] == match.header.public_id
    with pytest.raises(jwt.ExpiredSignatureError):
        read_signed_result(expired)

    settings.SECRET_KEY_FALLBACKS = []
    assert read_signed_result(after)["match"] == match.header.public_id
    with pytest.raises(jwt.InvalidSignatureError):
        read_signed_result(before)


def test_only_a_player_of_a_finished_match_gets_its_result(client):
    code = open_room(client)
    match, url = start(code), f"/tables/{code}/result/"
    assert client.get(url).status_code == 404
    play_out(match)
    assert (client.get(url).status_code, Client().get(url).status_code) == (200, 404)

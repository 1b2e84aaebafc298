"""A page asks for a rematch while it still has the address of the game before."""

import pytest

from tests.support.framing import config_in
from tests.support.staging import Guest, is_over, stage, stored
from tests.support.visiting import client_of, path_of, post_json

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("is_ours", [True, False])
def test_its_sign_in_leads_back_to_the_rematch_or_to_the_hosts_page(is_ours):
    guests = Guest("Ana"), Guest("Bo")
    first = stage("snakes-and-ladders", guests, until=is_over)
    for guest in guests:
        post_json(client_of(guest), first, do="rematch")
    second = f"/tables/{stored(first).sequel}/"
    page = path_of(first) if is_ours else "/news/?page=2"
    headers = {"Referer": f"http://testserver{page}", "X-Arcade-Language": "en"}
    part = client_of(guests[1]).get(f"{second}part/", headers=headers)
    back = second if is_ours else "/news/%3Fpage%3D2"
    assert config_in(part)["urls"]["sign_in"] == f"/sign-in/?next={back}"

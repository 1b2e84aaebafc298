"""The JSON config that a table's page gives to its script."""

import pytest

from tests.support.framing import config_in
from tests.support.staging import Guest, stage
from tests.support.visiting import client_of, path_of

pytestmark = pytest.mark.django_db


def config_of(slug):
    guest = Guest()
    return config_in(client_of(guest).get(path_of(stage(slug, [guest]), "part")))


def test_the_script_is_told_how_long_to_wait():
    assert config_of("ludo")["waits"] == {"socket": 1.5, "answer": 6, "silence": 25}


@pytest.mark.parametrize(("slug", "ends"), [("snakes-and-ladders", True), ("ludo", False)])
def test_the_script_is_told_whether_the_match_ends_with_its_page(slug, ends):
    assert config_of(slug)["ends_with_page"] is ends

"""The name that a visitor used last is offered again, until they clear it."""

import pytest
from django.contrib.auth.models import User

from tests.support.staging import Guest, stage, stored
from tests.support.visiting import post_json

pytestmark = pytest.mark.django_db


def join(client, **fields):
    match = stage("ludo", [Guest()], solo=False, start=False)
    post_json(client, match, do="join", **fields)
    return stored(match)


def name_in(match):
    return match.names[match.seats[1]]


def test_a_name_that_is_cleared_on_joining_is_not_used_then_or_later(client):
    join(client, name="Old")
    assert name_in(join(client)) == "Old"
    assert name_in(join(client, name="")) == ""
    assert name_in(join(client)) == ""


def test_a_name_that_is_cleared_by_renaming_does_not_come_back(client):
    match = join(client, name="Old")
    post_json(client, match, do="rename", person=match.seats[1], name="")
    assert name_in(stored(match)) == name_in(join(client)) == ""


def test_an_account_keeps_the_name_that_the_host_gives_it(client):
    client.force_login(User.objects.create(username="dicequeen"))
    assert name_in(join(client, name="")) == "dicequeen"

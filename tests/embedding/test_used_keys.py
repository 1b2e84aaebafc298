"""A new host site does not inherit a deleted site's users by taking its key."""

import pytest
from django.apps import apps
from django.core.management import call_command

from board_arcade.embedding.site_form import KEPT_UNDER_A_KEY
from board_arcade.models import HostSite, Player, Table, Wait
from board_arcade.storage.models import SiteMatch
from board_arcade.storage.scoring.models import Competitor, Standing
from tests.support.framing import Frame, open_room, register_site, seats_of, voucher

pytestmark = pytest.mark.django_db

BOX = 'type="checkbox" name="is_same_site"'
REFUSAL = "A deleted site had this key"


def add_site(admin_client, **changes):
    fields = {"name": "New", "key": "blog", "origins": "https://new.example", **changes}
    return admin_client.post("/admin/board_arcade/hostsite/add/", fields)


def room_of_deleted_sites_user():
    site = register_site("blog")
    code = open_room(Frame(site, voucher(site)))
    site.delete()
    return code


def others_table():
    return Table.objects.get(code=open_room(Frame(register_site("other"))))


REMAINS = {
    "a user": lambda: Player.objects.create(site="blog", subject="42"),
    "a guest": lambda: Player.objects.create(site="blog"),
    "a rating": lambda: Competitor.objects.create(site="blog", subject="42"),
    "a finished match": lambda: SiteMatch.objects.create(
        site="blog", number=1, table=others_table()
    ),
    "a table that it opened": lambda: Table.objects.filter(pk=others_table().pk).update(
        site="blog"
    ),
}


@pytest.mark.parametrize("remains", REMAINS)
def test_a_key_is_refused_while_anything_is_stored_under_it(admin_client, remains):
    REMAINS[remains]()
    page = add_site(admin_client, key=" blog ").text
    assert REFUSAL in page
    assert BOX in page
    assert "https://new.example" in page
    assert not HostSite.objects.filter(key="blog").exists()


def test_every_model_that_names_a_site_is_searched():
    models = apps.get_app_config("board_arcade").get_models()
    naming = {model for model in models if any(each.name == "site" for each in model._meta.fields)}
    # A standing only repeats its competitor's site, and a wait its player's.
    assert naming - {Standing, Wait} == set(KEPT_UNDER_A_KEY)


def test_the_same_site_gets_its_users_back(admin_client):
    code = room_of_deleted_sites_user()
    add_site(admin_client, is_same_site="on")
    site = HostSite.objects.get()
    assert seats_of(Frame(site, voucher(site)), code) == [0]


def test_the_box_stays_in_sight_once_it_is_ticked(admin_client):
    room_of_deleted_sites_user()
    page = add_site(admin_client, is_same_site="on", origins="new.example").text
    assert BOX in page
    assert REFUSAL not in page


def test_a_key_with_nothing_under_it_needs_no_box(admin_client):
    register_site("blog").delete()
    Player.objects.create(site="shop", subject="42")
    assert BOX not in admin_client.get("/admin/board_arcade/hostsite/add/").text
    add_site(admin_client)
    assert HostSite.objects.get().key == "blog"


def test_a_living_sites_key_is_called_taken(admin_client):
    register_site("blog")
    Player.objects.create(site="blog", subject="42")
    page = add_site(admin_client).text
    assert "already exists" in page
    assert BOX not in page


def test_a_dump_restores_a_deleted_site_with_its_own_secret(tmp_path):
    site = register_site("blog")
    code = open_room(Frame(site, voucher(site)))
    call_command("dumpdata", "board_arcade.HostSite", output=tmp_path / "sites.json", verbosity=0)
    HostSite.objects.all().delete()
    call_command("loaddata", tmp_path / "sites.json", verbosity=0)
    assert seats_of(Frame(site, voucher(site)), code) == [0]

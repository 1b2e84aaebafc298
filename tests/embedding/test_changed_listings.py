"""A frame's guests have no other way to their seats, whatever happens to the listing."""

import pytest

from board_arcade.models import DeletedSlug, Listing
from tests.support.framing import (
    Frame,
    config_in,
    frame_config,
    open_room,
    register_site,
    seats_of,
    voucher,
)

pytestmark = pytest.mark.django_db

FRAME = "/embed/ludo/?host=blog"


@pytest.fixture(autouse=True)
def site():
    return register_site("blog", "https://blog.example")


def enter(client):
    return {"X-Arcade-Token": client.post("/host-sites/blog/enter/").json()["token"]}


def test_a_new_slug_keeps_the_frames_memory_and_its_invites(client):
    before = frame_config(client.get(FRAME))
    listing = Listing.objects.get(slug="ludo")
    listing.slug = "classic"
    listing.save()
    after = frame_config(client.get(FRAME, follow=True))
    assert (after["key"], after["slugs"]) == (before["key"], ["classic", "ludo"])


@pytest.mark.parametrize("fate", ["draft", "retired", "deleted"])
def test_a_match_under_way_opens_for_its_player_alone(client, fate):
    key, player = frame_config(client.get(FRAME))["key"], enter(client)
    opened = client.post("/games/ludo/first-tap/", headers={**player, "Accept": "application/json"})
    listing = Listing.objects.filter(slug="ludo")
    listing.delete() if fate == "deleted" else listing.update(status=fate, title="Secret")

    frame = client.get(FRAME)
    assert (frame.status_code, frame_config(frame)["key"]) == (404, key)
    assert "Secret" not in frame.text
    assert config_in(opened)["urls"]["part"] in client.get("/embed/ludo/part/", headers=player).text
    assert client.get("/embed/ludo/part/", headers=enter(client)).status_code == 404


def rename(old, new):
    listing = Listing.objects.get(slug=old)
    listing.slug = new
    listing.save()


def test_every_slug_of_a_deleted_listing_leads_to_a_match_under_way(client):
    player = enter(client)
    rename("ludo", "second")
    headers = {**player, "Accept": "application/json"}
    opened = client.post("/games/ludo/first-tap/", headers=headers, follow=True)
    part = config_in(opened)["urls"]["part"]
    rename("second", "third")
    Listing.objects.filter(slug__in=["third", "parchis"]).delete()

    slugs = {"ludo", "second", "third"}
    assert {each.slug for each in DeletedSlug.objects.all()} == slugs
    for slug in slugs:
        config = frame_config(client.get(f"/embed/{slug}/?host=blog"))
        assert set(config["slugs"]) == slugs
        assert part in client.get(config["start"], headers=player).text


def hand_over_ludos_slug(fate):
    """Gives the slug to a new listing of another game, and returns the old listing's key."""
    old = Listing.objects.get(slug="ludo")
    Listing.objects.filter(pk=old.pk).delete() if fate == "deleted" else rename("ludo", "old")
    Listing.objects.create(title="New", slug="ludo", game="four", status="published")
    return str(old.key)


@pytest.mark.parametrize("fate", ["deleted", "renamed"])
def test_a_guest_finishes_a_match_after_its_slug_has_changed_hands(client, site, fate):
    before = Frame(site)
    code = open_room(before, "ludo")
    old_key = hand_over_ludos_slug(fate)

    page = client.get(FRAME)
    config = frame_config(page)
    assert config["earlier"] == [old_key]
    assert "ludo/board.css" in page.text
    assert "four/board.css" in page.text
    after = Frame(site, guest=Frame(site).guest, earlier=before.guest, slug=config["slugs"])
    assert (after.entry["table"], after.entry["listing"]) == (code, old_key)
    assert seats_of(after, code) == [0]
    assert f'data-code="{code}"' in after.get(page.context["lists"]["games"]).text
    assert seats_of(Frame(site, guest=after.guest), code) == [0]
    assert "table" not in Frame(site, slug=config["slugs"]).entry


def test_such_a_guest_keeps_the_seat_on_signing_in(site):
    before = Frame(site)
    code = open_room(before, "ludo")
    hand_over_ludos_slug("deleted")
    Frame(site, voucher(site), earlier=before.guest, slug="ludo")
    assert Frame(site, voucher(site), slug="ludo").entry["table"] == code


def test_an_earlier_guest_never_displaces_one_who_has_a_match(site):
    before, present = Frame(site), Frame(site)
    open_room(before, "ludo")
    hand_over_ludos_slug("deleted")
    code = open_room(present, "ludo")
    after = Frame(site, guest=present.guest, earlier=[before.guest, "junk"], slug=["ludo", "\0"])
    assert seats_of(after, code) == [0]


def test_another_sites_guest_is_no_earlier_guest(site):
    stranger = Frame(register_site("shop"))
    code = open_room(stranger, "ludo")
    assert seats_of(Frame(site, earlier=stranger.guest, slug="ludo"), code) == []


def test_a_slug_leads_to_the_matches_of_two_deleted_listings(client, site):
    open_room(Frame(site), "ludo")
    first = hand_over_ludos_slug("deleted")
    open_room(Frame(site), "ludo")
    second = Listing.objects.get(slug="ludo").key
    Listing.objects.filter(key=second).delete()
    config = frame_config(client.get(FRAME))
    assert (config["key"], config["earlier"]) == (str(second), [first])


def test_no_new_games_is_said_before_a_tap(client):
    Listing.objects.filter(slug="ludo").update(no_new_games=True)
    assert "No new games for now" in client.get(FRAME).text
    feed = client.get("/catalog.json").json()["listings"]
    assert [each["slug"] for each in feed if each["no_new_games"]] == ["ludo"]


def test_an_unknown_site_is_told_so_inside_its_frame(client):
    answer = client.get("/embed/ludo/?host=blgo")
    assert (answer.status_code, answer["Content-Type"]) == (404, "text/plain; charset=utf-8")
    assert "X-Frame-Options" not in answer

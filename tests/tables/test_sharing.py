"""A result's link, page and picture."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.test import Client, RequestFactory
from PIL import Image, ImageColor

from board_arcade.catalog.covers import encode_cover
from board_arcade.display import podium
from board_arcade.matches import codes, commands, placing
from board_arcade.models import Listing, Table
from board_arcade.storage import store
from board_arcade.tables import share_pictures
from board_arcade.tables.sharing import share_context
from tests.support.hosting import FOUR
from tests.support.listings import set_listing
from tests.support.staging import Account, Guest, is_over, stage
from tests.support.visiting import Elements, client_of

pytestmark = pytest.mark.django_db

SNAKES = "snakes-and-ladders"


@pytest.fixture(autouse=True)
def nothing_drawn():
    share_pictures._drawn.cache_clear()


def won_by_first(*guests, slug=FOUR, **options):
    def is_won(match):
        return is_over(match) and placing.winners(match) == (0,)

    return stage(slug, guests or [Guest("Ana"), Guest("Ben")], until=is_won, **options)


def shared(match, seat=0):
    return share_context(RequestFactory().get("/"), match, seat)


def path(match, seat=0):
    return urlsplit(shared(match, seat)["url"]).path


def preview(page):
    tags = (attrs for tag, attrs in Elements(page.text).found if tag == "meta")
    return {each["property"]: each["content"] for each in tags if "property" in each}


def picture(client, match, seat=0):
    return Image.open(BytesIO(client.get(f"{path(match, seat)}podium.jpg").content))


def is_near(pixel, colour):
    return all(abs(a - b) < 12 for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True))


def test_each_sharer_speaks_for_themselves():
    match = won_by_first()
    assert [shared(match, seat)["text"] for seat in (0, 1, None)] == [
        "I won at Four in a Row! Can you?",
        "I played Four in a Row. Can you do better?",
        "I watched this game of Four in a Row.",
    ]
    assert shared(match)["url"].startswith("http://testserver/results/")


def test_a_race_for_places_tells_the_place_and_lists_them_in_order(client):
    match = stage(SNAKES, [Guest("Ana"), Guest("Ben")], until=is_over, play_on=True)
    third = placing.places(match).index(3)
    assert shared(match, third)["text"].startswith("I came 3rd of 4 at Snakes and Ladders.")
    page = client.get(path(match, third))
    assert preview(page)["og:title"] == "3rd of 4 at Snakes and Ladders"
    rows = re.findall(r'<li value="(\d)"( data-sharer)?', page.text)
    assert rows == [("1", ""), ("2", ""), ("3", " data-sharer"), ("4", "")]
    assert page.text.count("<small>bot</small>") == 2


@pytest.mark.parametrize("seat", [0, 1, None])
def test_nothing_leads_to_the_table_and_the_preview_names_nobody(seat):
    ana = Guest("<b>Ana")
    match = won_by_first(ana, Guest("Ben"))
    for client in (Client(), client_of(ana)):
        page = client.get(path(match, seat))
        image = client.get(preview(page)["og:image"])
        everything = page.serialize() + image.serialize()
        for secret in (match.header.code, codes.spaced(match.header.code), "/tables/"):
            assert secret.encode() not in everything
        head, body = page.text.split("<body")
        assert ("Ana" in head, "Ben" in head, "<b>Ana" in body) == (False, False, False)
        assert "<bdi>&lt;b&gt;Ana</bdi>" in body
        assert page["X-Robots-Tag"] == image["X-Robots-Tag"] == "noindex"
    assert Client().get(f"/tables/{match.header.public_id}/").status_code == 404


def test_a_name_that_is_erased_later_is_gone_from_the_page(client):
    ana, ben = Account("Anastasia"), Guest("Benedict")
    match = won_by_first(ana, ben)
    page = client.get(path(match))
    assert "Anastasia" in page.text
    assert "no-store" in page["Cache-Control"]
    store.run(match, commands.BlankName(match.seats[1]))
    ana.user.delete()
    page = client.get(path(match)).text
    assert ("Anastasia" in page, "Benedict" in page, "Orange" in page) == (False, False, True)


def test_only_a_signed_link_to_a_stored_result_opens(client):
    match = won_by_first()
    good, unfinished = path(match), path(won_by_first())
    Table.objects.exclude(pk=match.header.id).update(ending="")
    wrong = [good.replace("-0.", "-1."), good[:-3] + "/", "/results/é%00/", unfinished]
    assert client.get(good).status_code == 200
    for each in wrong:
        assert [client.get(each + end).status_code for end in ("", "podium.jpg")] == [404, 404]
    Table.objects.all().delete()
    assert [client.get(good + end).status_code for end in ("", "podium.jpg")] == [404, 404]


def test_its_button_leads_to_the_game_or_its_home_while_that_is_published(client):
    match = won_by_first()
    assert f'href="/games/{FOUR}/">Play Four in a Row' in client.get(path(match)).text
    set_listing(FOUR, home="https://blog.example/four/")
    assert 'href="https://blog.example/four/">Play' in client.get(path(match)).text
    set_listing(FOUR, public=False)
    assert "Play Four in a Row" not in client.get(path(match)).text


def test_a_members_only_site_keeps_both_from_guests_and_from_shared_caches(settings):
    ana = Account("Ana")
    link = path(won_by_first(ana, Guest()))
    assert Client().get(f"{link}podium.jpg")["Cache-Control"] == "max-age=86400, public"
    settings.MIDDLEWARE = [
        *settings.MIDDLEWARE,
        "django.contrib.auth.middleware.LoginRequiredMiddleware",
    ]
    assert [Client().get(link + end).status_code for end in ("", "podium.jpg")] == [302, 302]
    assert client_of(ana).get(link).status_code == 200
    assert client_of(ana).get(f"{link}podium.jpg")["Cache-Control"] == "max-age=86400, private"


def test_the_winners_step_is_gold_whoever_shares(client):
    match = won_by_first()
    pictures = [picture(client, match, seat) for seat in (0, 1, None)]
    assert len({drawn.tobytes() for drawn in pictures}) == 3
    for drawn in pictures:
        assert (drawn.format, drawn.size) == ("JPEG", (1200, 630))
        assert [is_near(drawn.getpixel((x, 610)), podium.GOLD) for x in (710, 910)] == [False, True]


def test_an_uploaded_cover_takes_the_posters_place(client):
    match, upload = won_by_first(), BytesIO()
    assert not is_near(picture(client, match).getpixel((300, 300)), "lime")
    Image.new("RGB", (80, 50), "lime").save(upload, "PNG")
    listing = Listing.objects.get(slug=FOUR)
    listing.set_cover(encode_cover(BytesIO(upload.getvalue())))
    listing.save()
    assert is_near(picture(client, match).getpixel((300, 300)), "lime")


@pytest.mark.parametrize("poster", ["", "nowhere.jpg", "board_arcade/four/cover.svg"])
def test_without_a_readable_poster_the_podium_stands_in_the_middle(client, monkeypatch, poster):
    match = won_by_first()
    monkeypatch.setattr(type(match.header.game), "poster", lambda game, options: poster)
    monkeypatch.setattr(Listing, "is_working", True)
    assert is_near(picture(client, match).getpixel((620, 610)), podium.GOLD)


@pytest.mark.parametrize("seats", [1, 2, 6, 12])
def test_any_seats_colours_and_shapes_can_be_drawn(seats):
    colours = ["black", "moss", "", "rgb(", "#0008", "rgb(999,0,0)"] * 2
    finishers = [podium.Finisher(n + 1, colours[n], "star", "♞", n == 0) for n in range(seats)]
    assert Image.open(BytesIO(podium.draw_podium(finishers, None))).size == (1200, 630)


def test_matches_with_the_same_podium_share_one_drawing(client):
    for _ in range(2):
        picture(client, won_by_first())
    assert share_pictures._drawn.cache_info()[:2] == (1, 1)


def test_the_pictures_colours_are_the_themes():
    theme = (Path(__file__).parents[2] / "frontend/css/theme.css").read_text()
    differing = [name for name, paint in podium.SIDES.items() if f"-{name}: {paint};" not in theme]
    assert differing == ["white"]

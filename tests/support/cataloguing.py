"""Reads the catalog's pages, fills in its admin forms, and stocks it."""

import html
import random
import re
from datetime import timedelta
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from board_arcade.catalog.searching import search_text
from board_arcade.matches import codes
from board_arcade.models import Category, Listing, Participant, Player, SearchPhrase, Table
from board_arcade.storage import reading
from board_arcade.storage.models import Counter
from board_arcade.storage.phrases import phrases_in

LISTINGS = "/admin/board_arcade/listing/"
MATCHES = "/admin/board_arcade/table/"
OPERATIONS = "/admin/board_arcade/dailycount/"
BUILT_IN = [
    "Snakes and Ladders",
    "Ludo",
    "Parchís",
    "Four in a Row",
    "Backgammon",
    "Five Dice",
    "Dominoes",
]
SLUGS = [
    "snakes-and-ladders",
    "ludo",
    "parchis",
    "four-in-a-row",
    "backgammon",
    "five-dice",
    "dominoes",
]


def cards(response):
    titles = re.findall(r'<article [^>]*aria-label="([^"]*)"', response.text)
    return [html.unescape(title) for title in titles]


def meta(response, name):
    found = re.search(rf'<meta (?:property|name)="{name}" content="([^"]*)"', response.text)
    return found and html.unescape(found[1])


def change(listing, **fields):
    for name, value in fields.items():
        setattr(listing, name, value)
    listing.save()


def play(client, slug, **choices):
    """The match that Play opens."""
    response = client.post(f"/games/{slug}/play/", choices)
    return reading.load(response.url.split("/")[-2])


def submit(client, listing=None, **typed):
    """Save a listing's admin form as it is shown, but for what is `typed`."""
    url = f"{LISTINGS}{listing.pk}/change/" if listing else f"{LISTINGS}add/"
    form = client.get(url).context["adminform"].form
    shown = {field.name: field.value() for field in form}
    shown.pop("publish_at")
    values = {**shown, "game": shown["game"] or "ludo", **typed}
    return client.post(url, {k: v for k, v in values.items() if v is not None and v is not False})


def picture(size=(160, 100), mode="RGB", colour="red", kind="JPEG", **options):
    return upload(Image.new(mode, size, colour), kind, **options)


def upload(image, kind="JPEG", **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return SimpleUploadedFile(f"cover.{kind.lower()}", data.getvalue())


def stock(listings, matches, days=30):
    """Add published listings and ended matches. The matches have rows for lists, but no logs."""
    chance, now, first = random.Random(1), timezone.now(), Listing.objects.count()
    added = [
        Listing(
            title=f"Parchís {number}",
            slug=f"stock-{number}",
            summary="Close the road with a blockade, capture, and count twenty.",
            description="Four pieces, one lap, and rivals who would send you back. " * 8,
            game="ludo",
            options={"board": "parchis", "quick": number % 2 == 0},
            status="published",
            order=100 + number,
        )
        for number in range(first, first + listings)
    ]
    for listing in added:
        listing.search_text = search_text(listing)
    Listing.objects.bulk_create(added)
    # MySQL does not return the ids of new rows.
    stored = Listing.objects.filter(key__in=[listing.key for listing in added])
    Category.objects.get(slug="tactics").listings.add(*stored)

    players = Player.objects.bulk_create(Player() for _ in range(matches // 20 + 1))
    finished, _ = Counter.objects.get_or_create(name="finished matches")
    tables = []
    for number in range(finished.value + 1, finished.value + matches + 1):
        listing, began = chance.choice(added), now - timedelta(chance.uniform(0.1, days))
        tables.append(
            Table(
                id=number,
                code=codes.new_code(),
                secret=bytes(32),
                game="ludo",
                rules_version=1,
                solo=True,
                listing=listing.key,
                listing_slug=listing.slug,
                stage="over",
                options=listing.options,
                seats=4,
                free_seats=0,
                listed=False,
                opened_at=began,
                started_at=began,
                ended_at=began + timedelta(minutes=chance.uniform(5, 25)),
                ending="won" if chance.random() < 0.7 else "abandoned",
                number=number,
            )
        )
    Table.objects.bulk_create(tables, 2000)
    seats = (Participant(table=t, number=2, player=chance.choice(players), seat=0) for t in tables)
    Participant.objects.bulk_create(seats, 2000)
    SearchPhrase.objects.bulk_create(
        (SearchPhrase(table=t, text=x) for t in tables for x in phrases_in(t.listing_slug)), 2000
    )
    finished.value += matches
    finished.save()
    return players

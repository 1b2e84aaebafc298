"""What search engines and link previews read about the catalog's pages."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import urldefrag

from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext as _

from board_arcade.web.links import absolute_url

from .models import Listing

# As in Django's json_script, which cannot give its block another type.
SCRIPT_ESCAPES = {ord(sign): f"\\u{ord(sign):04X}" for sign in "<>&"}


def _json_ld(kind: str, **facts: Any) -> SafeString:
    known = {name: fact for name, fact in facts.items() if fact}
    document = {"@context": "https://schema.org", "@type": kind, **known}
    return SafeString(json.dumps(document).translate(SCRIPT_ESCAPES))


def for_catalog(request: HttpRequest, listings: list[Listing], page: int) -> dict[str, Any]:
    path = reverse("board_arcade:catalog", query={"page": page} if page > 1 else None)
    items = [
        {"@type": "ListItem", "position": n, "url": absolute_url(request, each.get_absolute_url())}
        for n, each in enumerate(listings, 1)
    ]
    return {
        "title": _("Games"),
        "is_whole_arcade": True,
        "description": _("Board games to play in your browser, against bots or with friends."),
        "url": absolute_url(request, path),
        **(picture_of(request, listings[0]) if listings else {}),
        "json_ld": _json_ld("ItemList", itemListElement=items),
    }


def for_game(request: HttpRequest, listing: Listing, genres: Iterable[object]) -> dict[str, Any]:
    text, counts = listing.text, listing.seat_counts
    description = (
        text.summary
        or Truncator(" ".join(text.description.split())).chars(200)
        or _("Play %(title)s in your browser, against bots or with friends.")
        % {"title": text.title}
    )
    url, picture = absolute_url(request, page_of(listing)), picture_of(request, listing)
    players = {"@type": "QuantitativeValue", "minValue": min(counts), "maxValue": max(counts)}
    json_ld = _json_ld(
        "Game",
        name=text.title,
        description=description,
        url=url,
        image=picture.get("image"),
        genre=[str(genre) for genre in genres],
        numberOfPlayers=players,
        timeRequired=listing.minutes and f"PT{listing.minutes}M",
        inLanguage=get_language(),
    )
    facts = {"title": text.page_title, "description": description, "url": url, **picture}
    return {**facts, "json_ld": json_ld, "is_unlisted": not listing.is_public}


def for_guide(request: HttpRequest, listing: Listing) -> dict[str, Any]:
    facts = {"title": listing.text.title}
    return {
        "title": _("How to play %(title)s") % facts,
        "description": _("The rules of %(title)s, with its options and tips.") % facts,
        "url": absolute_url(request, reverse("board_arcade:guide", args=[listing.slug])),
        **picture_of(request, listing),
        "is_unlisted": not listing.is_public,
    }


def page_of(listing: Listing) -> str:
    """The page that search engines should list. A home may also name a place in its page."""
    return urldefrag(listing.get_absolute_url()).url


def picture_of(request: HttpRequest, listing: Listing) -> dict[str, str]:
    if path := listing.poster_url:
        return {"image": absolute_url(request, path), "image_alt": listing.text.cover_alt}
    return {}

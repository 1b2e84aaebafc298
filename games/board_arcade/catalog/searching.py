"""Browses and searches the catalog, ignoring case and accents alike on every database."""

import re
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import QueryDict

# Migrations import `fold` from here.
from board_arcade.players.names import fold as fold

from .models import Category, Listing

MOST_WORDS = 8
PAGE_SIZE = 12
MAX_QUERY_LENGTH = 100


def search_text(listing: Any) -> str:
    """A listing's words in all its languages."""
    own = [listing.slug, listing.title, listing.summary, listing.description]
    translated = [text for texts in listing.translations.values() for text in texts.values()]
    return fold(" ".join([*own, *translated]))


def matching(query: str) -> Q:
    """Listings whose text has every word of `query`."""
    words = re.findall(r"\w+", fold(query))[:MOST_WORDS]
    return Q(*(Q(search_text__contains=word) for word in words))


def browse(asked: QueryDict) -> dict[str, Any]:
    """The page of listings that a visitor's search, category and page number pick."""
    public = Listing.objects.public()
    categories = list(Category.objects.filter(Exists(public.filter(categories=OuterRef("pk")))))
    query = asked.get("q", "").replace("\0", "").strip()[:MAX_QUERY_LENGTH]
    slug = asked.get("category", "")
    category = next((each for each in categories if each.slug == slug), None)

    listings = public.filter(matching(query))
    if slug:
        listings = listings.filter(categories=category) if category else listings.none()
    return {
        "query": query,
        "categories": categories,
        "category": category,
        "is_filtered": bool(query or slug),
        "page": Paginator(listings, PAGE_SIZE).get_page(asked.get("page")),
    }

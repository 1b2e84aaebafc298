"""The page of the catalog that a visitor's search, category and page number pick."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import QueryDict

from .models import Category, Listing
from .searching import matching

PAGE_SIZE = 12
MAX_QUERY_LENGTH = 100


def browse(asked: QueryDict) -> dict[str, Any]:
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

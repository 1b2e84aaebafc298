"""Search that ignores case and accents, alike on every database."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from django.db.models import Q

MOST_WORDS = 8


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _translated(translations: Mapping[str, Mapping[str, str]]) -> list[str]:
    return [text for texts in translations.values() for text in texts.values()]


def search_text(listing: Any) -> str:
    """A listing's words in all its languages."""
    own = [listing.slug, listing.title, listing.summary, listing.description]
    return fold(" ".join([*own, *_translated(listing.translations)]))


def words_in(query: str) -> list[str]:
    return re.findall(r"\w+", fold(query))[:MOST_WORDS]


def matching(query: str) -> Q:
    """Listings whose text has every word of `query`."""
    return Q(*(Q(search_text__contains=word) for word in words_in(query)))

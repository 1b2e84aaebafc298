"""Indexes the names and titles at each table, so that the start of any word finds it.

"Álvaro Núñez" is stored as "alvaro nunez" and "nunez", because an index can only find the start
of a text. A name's phrases are deleted with its participant.
"""

import re
from collections.abc import Iterable

from django.db.models import QuerySet

from board_arcade.players.names import fold

from .models import LONGEST_PHRASE, Participant, SearchPhrase, Table

# An emoji or another sign is a word by itself. Hyphens only separate words, as in a slug.
WORD = re.compile(r"[^\W_]+|[^\s_-]")
# Unicode does not take these apart into a letter and an accent.
STROKES = str.maketrans("đħ\N{LATIN SMALL LETTER DOTLESS I}łø", "dhilo")
LAST_CHARACTER = "\U0010ffff"


def phrase(text: str) -> str:
    """The words of `text`, without case or accents."""
    return " ".join(WORD.findall(fold(text).translate(STROKES)))


def phrases_in(*texts: str) -> set[str]:
    """Each text from each of its words onwards. Migration 0016 imports this."""
    lists = [phrase(text).split() for text in texts]
    return {" ".join(x[start:])[:LONGEST_PHRASE] for x in lists for start in range(len(x))}


def tables_with(term: str) -> QuerySet[SearchPhrase, int]:
    """The ids of the tables where a phrase starts with `term`."""
    start = phrase(term)[:LONGEST_PHRASE]
    # A range, because not every database uses an index for LIKE.
    found = SearchPhrase.objects.filter(text__range=(start, start + LAST_CHARACTER))
    return (found if start else found.none()).values_list("table", flat=True)


def add_titles(table: Table) -> None:
    _add(table.pk, None, [table.listing_slug, table.title, *table.titles.values()])


def add_name(person: Participant) -> None:
    _add(person.table_id, person, [person.name])


def rename(person: Participant, name: str) -> None:
    """Changes a stored name and its phrases. Call it inside a transaction."""
    person.name = name
    if Participant.objects.filter(pk=person.pk).update(name=name):
        SearchPhrase.objects.filter(person=person).delete()
        add_name(person)


def _add(table: int, person: Participant | None, texts: Iterable[str]) -> None:
    rows = [SearchPhrase(table_id=table, person=person, text=x) for x in phrases_in(*texts)]
    SearchPhrase.objects.bulk_create(rows)

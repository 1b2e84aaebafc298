"""Checks the rows of a dump as the admin's forms would, since one slip could break every page.

The checks yield fields and their faults. Only the first is taken, as later ones rely on earlier.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import models

# PostgreSQL cannot hold NUL, and nothing can hold half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,8}([-_@][A-Za-z0-9]{1,20})*")
NOT_AS_DUMPED = "write it as dumpdata does."

Problems = Iterator[tuple[str, str]]


class BadRow(CommandError, ValueError):
    """loaddata names the model of a ValueError, and prints a CommandError with no traceback."""


def refuse_first(name: object, problems: Problems) -> None:
    """Raises `BadRow` if the row that is called `name` has a problem."""
    for field, problem in problems:
        text = f"“{name}”, {field}: {problem}"
        raise BadRow(UNSTORABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def field_problems(row: models.Model, using: str) -> Problems:
    fields = row._meta.concrete_fields
    for field in fields:
        if isinstance(field, models.CharField | models.TextField):
            yield from _text_problems(field.name, field, getattr(row, field.name))
    try:
        # A row may come before the one that it refers to.
        row.clean_fields(exclude=[field.name for field in fields if field.is_relation])
    except ValidationError as error:
        yield from ((name, " ".join(words)) for name, words in error.message_dict.items())
    others = type(row)._base_manager.using(using).exclude(pk=row.pk)
    for name in (field.name for field in fields if field.unique and not field.primary_key):
        if holder := others.filter(**{name: (value := getattr(row, name))}).first():
            yield name, f"“{holder}” already has {value}."


def _text_problems(name: str, field: Any, text: object) -> Problems:
    if not isinstance(text, str):
        yield name, "write it as text."
    elif UNSTORABLE.search(text):
        yield name, "it has a character that cannot be stored."
    elif field.max_length and len(text) > field.max_length:
        yield name, f"it has more than {field.max_length} characters."
    elif name == field.name and field.editable and not field.blank and not text.strip():
        yield name, "it is empty."


def translation_problems(row: Any, fields: Sequence[str]) -> Problems:
    if not isinstance(row.translations, dict):
        yield "translations", NOT_AS_DUMPED
    for language, texts in row.translations.items():
        if not LANGUAGE_CODE.fullmatch(language):
            yield "translations", f"“{language}” is not a language code."
        if not isinstance(texts, dict):
            yield f"translations.{language}", NOT_AS_DUMPED
        for name, text in texts.items():
            path = f"translations.{language}.{name}"
            if name not in fields:
                yield path, f"only these can be translated: {', '.join(fields)}."
            field = row._meta.get_field(name)
            yield from _text_problems(path, field, text)
            try:
                field.run_validators(text)
            except ValidationError as error:
                yield path, " ".join(error.messages)

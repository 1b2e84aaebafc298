"""Checks and indexes listings as they are saved. It uses signals, as loaddata skips save()."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from .models import Category, FormerSlug, Listing, Text
from .searching import search_text

# PostgreSQL cannot hold NUL, and nothing can hold half of a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,8}([-_@][A-Za-z0-9]{1,20})*")
DIGEST = re.compile(r"[\w-]*", re.ASCII)


@receiver(pre_save, sender=Category)
@receiver(pre_save, sender=Listing)
@receiver(pre_save, sender=FormerSlug)
def check_loaded_row(instance: Category | Listing | FormerSlug, raw: bool, **kwargs: Any) -> None:
    """Checks a row of a dump as the admin's form would, since one slip could break the catalog."""
    for field, problem in _problems(instance) if raw else ():
        name = getattr(instance, "title", None) or getattr(instance, "name", None) or instance.slug
        raise ValueError(_escaped(f"“{name}”, {field}: {problem}"))


def _problems(row: Category | Listing | FormerSlug) -> Iterator[tuple[str, str]]:
    """Yields fields and their faults. Take only the first: later checks rely on earlier ones."""
    for field in row._meta.concrete_fields:
        if isinstance(field, models.CharField | models.TextField):
            yield from _text_problems(field.name, field, getattr(row, field.name))
    try:
        # A former slug may come before its listing in the file.
        row.clean_fields(exclude=["listing"])
    except ValidationError as error:
        yield from ((name, " ".join(words)) for name, words in error.message_dict.items())
    if isinstance(row, Category):
        yield from _translation_problems(row, ["name"])
    elif isinstance(row, Listing):
        yield from _translation_problems(row, Text._fields)
        yield from _listing_problems(row)
    elif not row.listing_id:
        yield "listing", "it is empty."


def _text_problems(name: str, field: Any, text: object) -> Iterator[tuple[str, str]]:
    if not isinstance(text, str):
        yield name, "write it as text."
    elif UNSTORABLE.search(text):
        yield name, "it has a character that cannot be stored."
    elif field.max_length and len(text) > field.max_length:
        yield name, f"it has more than {field.max_length} characters."
    elif name == field.name and field.editable and not field.blank and not text.strip():
        yield name, "it is empty."


def _translation_problems(row: Any, fields: Sequence[str]) -> Iterator[tuple[str, str]]:
    if not isinstance(row.translations, dict):
        yield "translations", "write them as dumpdata does."
    for language, texts in row.translations.items():
        if not LANGUAGE_CODE.fullmatch(language):
            yield "translations", f"“{language}” is not a language code."
        if not isinstance(texts, dict):
            yield f"translations.{language}", "write them as dumpdata does."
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


def _listing_problems(listing: Listing) -> Iterator[tuple[str, str]]:
    options, locked = listing.options, listing.locked
    if not isinstance(options, dict) or not all(map(_is_plain, [*options, *options.values()])):
        yield "options", "write them as dumpdata does."
    if not isinstance(locked, list) or not all(type(x) is str and _is_plain(x) for x in locked):
        yield "locked", "write it as dumpdata does."
    if not DIGEST.fullmatch(listing.cover_digest):
        yield "cover_digest", "write it as dumpdata does."
    if problem := listing.options_problem():
        yield "options", problem


def _is_plain(value: object) -> bool:
    return isinstance(value, bool) or (isinstance(value, str) and not UNSTORABLE.search(value))


def _escaped(text: str) -> str:
    return UNSTORABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@receiver(pre_save, sender=FormerSlug)
def check_loaded_slug(instance: FormerSlug, raw: bool, using: str, **kwargs: Any) -> None:
    if raw and (holder := Listing.objects.using(using).filter(slug=instance.slug).first()):
        raise ValueError(
            f"“{holder.title}” has the slug {instance.slug}, which the dump redirects."
        )


@receiver(pre_save, sender=Listing)
def keep_former_slug(instance: Listing, using: str, **kwargs: Any) -> None:
    renamed = Listing.objects.using(using).filter(pk=instance.pk).exclude(slug=instance.slug)
    former = FormerSlug.objects.using(using)
    for slug in renamed.values_list("slug", flat=True):
        former.update_or_create(slug=slug, defaults={"listing_id": instance.pk})
    former.filter(slug=instance.slug).delete()


@receiver(post_save, sender=Listing)
def index_for_search(instance: Listing, using: str, **kwargs: Any) -> None:
    instance.search_text = search_text(instance)
    Listing.objects.using(using).filter(pk=instance.pk).update(search_text=instance.search_text)

"""Checks and indexes listings as they are saved. It uses signals, as loaddata skips save()."""

import re
from typing import Any

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from board_arcade.web import loaded_rows
from board_arcade.web.loaded_rows import NOT_AS_DUMPED, UNSTORABLE, Problems

from .models import Category, FormerSlug, Listing, Text
from .searching import search_text

DIGEST = re.compile(r"[\w-]*", re.ASCII)

Row = Category | Listing | FormerSlug


@receiver(pre_save, sender=Category)
@receiver(pre_save, sender=Listing)
@receiver(pre_save, sender=FormerSlug)
def check_loaded_row(instance: Row, raw: bool, using: str, **kwargs: Any) -> None:
    if not raw:
        return
    name = getattr(instance, "title", None) or getattr(instance, "name", None) or instance.slug
    loaded_rows.refuse_first(name, _problems(instance, using))
    if isinstance(instance, Listing) and instance.is_installed:
        # As the admin does, this stores a text such as a board in its one spelling.
        instance.options = {name: instance.preset[name] for name in instance.options}


def _problems(row: Row, using: str) -> Problems:
    yield from loaded_rows.field_problems(row, using)
    if isinstance(row, Category):
        yield from loaded_rows.translation_problems(row, ["name"])
    elif isinstance(row, Listing):
        yield from loaded_rows.translation_problems(row, Text._fields)
        yield from _listing_problems(row)
    elif not row.listing_id:
        yield "listing", "it is empty."
    elif holder := Listing.objects.using(using).filter(slug=row.slug).first():
        yield "slug", f"“{holder.title}” has the slug {row.slug}, which the dump redirects."


def _listing_problems(listing: Listing) -> Problems:
    options, locked = listing.options, listing.locked
    if not isinstance(options, dict) or not all(map(_is_plain, [*options, *options.values()])):
        yield "options", NOT_AS_DUMPED
    if not isinstance(locked, list) or not all(type(x) is str and _is_plain(x) for x in locked):
        yield "locked", NOT_AS_DUMPED
    if not DIGEST.fullmatch(listing.cover_digest):
        yield "cover_digest", NOT_AS_DUMPED
    if problem := listing.options_problem():
        yield "options", problem


def _is_plain(value: object) -> bool:
    return isinstance(value, bool) or (isinstance(value, str) and not UNSTORABLE.search(value))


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

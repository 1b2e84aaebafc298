"""Checks and indexes listings as they are saved. It uses signals, as loaddata skips save()."""

from typing import Any

from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from .loaded_rows import check_loaded
from .models import Category, FormerSlug, Listing
from .searching import search_text


@receiver(pre_save, sender=Category)
@receiver(pre_save, sender=Listing)
@receiver(pre_save, sender=FormerSlug)
def check_loaded_row(instance: Category | Listing | FormerSlug, raw: bool, **kwargs: Any) -> None:
    if raw:
        check_loaded(instance)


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

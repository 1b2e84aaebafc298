"""Checks and indexes listings as they are saved. It uses signals, as loaddata skips save()."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db.models.signals import post_save, pre_save
from django.dispatch import receiver

from .models import FormerSlug, Listing
from .searching import search_text


@receiver(pre_save, sender=Listing)
def check_loaded_listing(instance: Listing, raw: bool, **kwargs: Any) -> None:
    """One slip in an edited dump, such as a space in a slug, would break the whole catalog."""
    if not raw:
        return
    try:
        instance.clean_fields()
    except ValidationError as error:
        raise ValueError(f"“{instance.title}”: {error.message_dict}") from None
    texts = instance.translations
    shapes = {
        "options": isinstance(instance.options, dict),
        "locked": isinstance(instance.locked, list),
        "translations": isinstance(texts, dict) and all(type(t) is dict for t in texts.values()),
    }
    if wrong := [name for name, is_right in shapes.items() if not is_right]:
        raise ValueError(f"“{instance.title}”: write {wrong[0]} as dumpdata does.")
    if problem := instance.options_problem():
        raise ValueError(f"“{instance.title}”, options: {problem}")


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

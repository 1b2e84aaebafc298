from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from board_arcade.catalog.models import Listing
from board_arcade.matches.state import UNFINISHED
from board_arcade.storage.models import Table

from .frames import slugs_of
from .models import DeletedSlug


@receiver(pre_delete, sender=Listing)
def keep_slugs_for_matches_under_way(instance: Listing, using: str, **kwargs: Any) -> None:
    deleted = DeletedSlug.objects.using(using)
    for slug in slugs_of(instance):
        deleted.update_or_create(slug=slug, defaults={"listing": instance.key})
    under_way = Table.objects.using(using).filter(stage__in=UNFINISHED, listing__isnull=False)
    deleted.exclude(listing__in=under_way.values("listing")).delete()

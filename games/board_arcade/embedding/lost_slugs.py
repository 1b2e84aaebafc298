"""Finds the matches under way that a snippet's slug led to, whatever became of their listing."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from board_arcade.catalog.models import FormerSlug, Listing
from board_arcade.engine.registry import installed_games
from board_arcade.matches.state import UNFINISHED
from board_arcade.players.identity import Players
from board_arcade.storage import queries
from board_arcade.storage.models import Table

from .models import DeletedSlug


def slugs_of(listing: Listing) -> list[str]:
    return [listing.slug, *listing.former_slugs.values_list("slug", flat=True)]


def deleted_slugs_of(keys: Collection[UUID]) -> list[str]:
    return list(DeletedSlug.objects.filter(listing__in=keys).values_list("slug", flat=True))


def tables_under(slugs: Collection[str]) -> QuerySet[Table]:
    """The unfinished tables of every listing that has or had one of these slugs, newest first."""
    tables = Table.objects.filter(stage__in=UNFINISHED, game__in=list(installed_games()))
    return tables.filter(_is_under(slugs)).order_by("-opened_at")


def last_played_under(slugs: Collection[str], players: Players) -> Table | None:
    """The one of those tables to which these players would return."""
    own = queries.unfinished_tables(players, dismissed=False).filter(_is_under(slugs))
    return queries.last_played_first(own).first()


def _is_under(slugs: Collection[str]) -> Q:
    return (
        Q(listing__in=Listing.objects.filter(slug__in=slugs).values("key"))
        | Q(listing__in=FormerSlug.objects.filter(slug__in=slugs).values("listing__key"))
        | Q(listing__in=DeletedSlug.objects.filter(slug__in=slugs).values("listing"))
        | Q(listing_slug__in=slugs, listing__isnull=False)
    )


@receiver(pre_delete, sender=Listing)
def keep_slugs_for_matches_under_way(instance: Listing, using: str, **kwargs: Any) -> None:
    deleted = DeletedSlug.objects.using(using)
    for slug in slugs_of(instance):
        deleted.update_or_create(slug=slug, defaults={"listing": instance.key})
    under_way = Table.objects.using(using).filter(stage__in=UNFINISHED, listing__isnull=False)
    deleted.exclude(listing__in=under_way.values("listing")).delete()

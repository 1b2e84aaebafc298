"""Publishes the drafts that migrations add, but only on a site that is being set up.

A migration cannot tell a new site from an old one that has no listings or matches. The plan of
the whole `migrate` run can: only on a new site does it include the app's first migration.
"""

from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db import router
from django.db.migrations import Migration

from board_arcade.conf import BUILT_IN_GAMES
from board_arcade.engine.registry import installed_games

from .models import Status


def publish_drafts(
    app_config: AppConfig, using: str, plan: Sequence[tuple[Migration, bool]] = (), **kwargs: Any
) -> None:
    """Publishes the drafts if `plan` made a new site. `flush` sends no plan."""
    label = app_config.label
    ours = [step for step, backwards in plan if step.app_label == label and not backwards]
    keys = [key for step in ours for key in getattr(step, "added_drafts", ())]
    if keys and ours[0].name == "0001_initial" and router.allow_migrate(using, label):
        listings = kwargs["apps"].get_model(label, "Listing").objects.using(using)
        drafts = listings.filter(key__in=keys, status=Status.DRAFT, game__in=built_in_games())
        drafts.update(status=Status.PUBLISHED)


def built_in_games() -> list[str]:
    """The names of our own installed games. A host's may share a name, but not a class."""
    return [
        name
        for name, game in installed_games().items()
        if f"{type(game).__module__}.{type(game).__name__}" in BUILT_IN_GAMES
    ]

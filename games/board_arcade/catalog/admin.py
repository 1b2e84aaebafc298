from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from board_arcade.engine.registry import installed_games

from .models import Listing


def _game_choices() -> list[tuple[str, str]]:
    return [(name, str(game.title(game.complete({})))) for name, game in installed_games().items()]


class ListingForm(forms.ModelForm):  # type: ignore[type-arg]
    game = forms.ChoiceField(label=_("Game"), choices=_game_choices)


class ListingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = ListingForm
    list_display = ["title", "game", "published", "order"]
    list_editable = ["published", "order"]
    prepopulated_fields = {"slug": ["title"]}
    actions = ["publish", "hide"]

    @admin.action(description=_("Publish the selected listings"), permissions=["change"])
    def publish(self, request: HttpRequest, listings: QuerySet[Listing]) -> None:
        listings.update(published=True)

    @admin.action(description=_("Hide the selected listings"), permissions=["change"])
    def hide(self, request: HttpRequest, listings: QuerySet[Listing]) -> None:
        listings.update(published=False)

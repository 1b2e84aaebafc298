"""The list of listings, the page that edits one, and that page's preview of a board."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy as _, ngettext

from board_arcade.engine.contract.game import BoardGame, Option
from board_arcade.engine.registry import installed_games
from board_arcade.web.markdown import MarkdownField

from ..models import Listing, Status, Text
from ..searching import matching
from .listing_form import (
    ListingForm,
    field_names,
    game_fields,
    game_label,
    game_name,
)
from .previews import preview_article, preview_option
from .translating import TranslatedAdmin

TEXT = ["title", "slug", "summary", "description"]
PAGE = ["search_title", "article", "home"]
PUBLISHING = ["status", "publish_at", "no_new_games", "needs_sign_in"]
COMPETING = ["has_public_tables", "has_ratings", "has_leaderboard"]
PLACE = ["categories", "featured", "order"]


class StateFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return Status.choices

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.in_state(self.value()) if self.value() else queryset


def _bulk_action(name: str, description: Any, **values: Any) -> Any:
    @admin.action(description=description, permissions=["change"])
    def action(model_admin: "ListingAdmin", request: HttpRequest, listings: Any) -> None:
        change = [{"changed": {"fields": list(values)}}]
        for listing in listings:
            model_admin.log_change(request, listing, change)
        count = listings.update(**values)
        done = ngettext("%(count)d listing was changed.", "%(count)d listings were changed.", count)
        model_admin.message_user(request, done % {"count": count})

    action.__name__ = name
    return action


class ListingAdmin(TranslatedAdmin):
    form = ListingForm
    translated_fields = Text._fields
    list_display = ["title", "thumbnail", "shown_game", "shown_state", "featured", "order"]
    list_editable = ["featured", "order"]
    list_filter = [StateFilter, "featured", "no_new_games", "categories", "game"]
    list_per_page = 50
    search_fields = ["search_text"]
    prepopulated_fields = {"slug": ["title"]}
    readonly_fields = ["thumbnail"]
    filter_horizontal = ["categories"]
    actions = [
        _bulk_action("publish", _("Publish the selected listings"), status=Status.PUBLISHED),
        _bulk_action("hide", _("Hide the selected listings as drafts"), status=Status.DRAFT),
        _bulk_action("retire", _("Retire the selected listings"), status=Status.RETIRED),
        _bulk_action("feature", _("Feature the selected listings"), featured=True),
        _bulk_action("unfeature", _("Stop featuring the selected listings"), featured=False),
        _bulk_action("close", _("Stop new games of the selected listings"), no_new_games=True),
        _bulk_action("reopen", _("Allow new games of the selected listings"), no_new_games=False),
    ]

    class Media:
        css = {"all": ["board_arcade/admin/admin.css"]}
        js = [f"board_arcade/admin/{name}.js" for name in ("listing", "text-options", "articles")]

    def get_urls(self) -> list[URLPattern]:
        article, option = self._for_editors(preview_article), self._for_editors(preview_option)
        return [
            path("preview/article/", article, name="board_arcade_article_preview"),
            path("preview/<path:game_name>/<name>/", option, name="board_arcade_listing_preview"),
            *super().get_urls(),
        ]

    def _for_editors(self, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        def checked(request: HttpRequest, **kwargs: str) -> HttpResponse:
            if not (self.has_add_permission(request) or self.has_change_permission(request)):
                raise PermissionDenied
            return view(request, **kwargs)

        return self.admin_site.admin_view(checked)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "article":
            attrs = {
                "class": "vLargeTextField ba-article-field",
                "data-preview": reverse(f"{self.admin_site.name}:board_arcade_article_preview"),
                "data-failed": gettext("The preview could not be loaded."),
            }
            kwargs |= {"form_class": MarkdownField, "widget": forms.Textarea(attrs)}
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def _preview_url(self, game: BoardGame, option: Option) -> str:
        route = f"{self.admin_site.name}:board_arcade_listing_preview"
        return reverse(route, args=[game.name, option.name])

    def extra_fields(self, obj: Listing | None) -> dict[str, forms.Field]:
        return {**super().extra_fields(obj), **game_fields(obj, self._preview_url)}

    def get_fieldsets(self, request: HttpRequest, obj: Listing | None = None) -> list[Any]:
        if self.is_read_only(request, obj):
            game = ["shown_game", "shown_options"]
            rest = [*PAGE, *PUBLISHING, *COMPETING, *PLACE]
            return [(None, {"fields": [*TEXT, "thumbnail", *game, *rest]})]
        cover = ["thumbnail"] if obj else []
        cover += ["cover", "remove_cover"] if obj and obj.cover_digest else ["cover"]
        zone = gettext("Times are in %(zone)s.") % {"zone": timezone.get_current_timezone_name()}
        return [
            (None, {"fields": [*TEXT, "game"]}),
            *self._option_fieldsets(),
            (_("Page"), {"fields": PAGE}),
            (_("Cover"), {"fields": [*cover, "cover_alt"]}),
            (_("Publishing"), {"fields": PUBLISHING, "description": zone}),
            (_("Strangers and ratings"), {"fields": COMPETING}),
            (_("Place in the catalog"), {"fields": PLACE}),
            *self.language_fieldsets(obj),
        ]

    def _option_fieldsets(self) -> list[Any]:
        return [
            (
                gettext("Options of %(game)s") % {"game": game_name(game)},
                {
                    "classes": ["ba-game-options", f"ba-game-{game.name}"],
                    "description": _("Games start with these. Players cannot change a locked one."),
                    "fields": [field_names(game, option) for option in game.options],
                },
            )
            for game in installed_games().values()
            if game.options
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Listing], search_term: str
    ) -> tuple[QuerySet[Listing], bool]:
        return queryset.filter(matching(search_term)), False

    def view_on_site(self, listing: Listing) -> str:
        # A refused form leaves what was typed on `listing`, such as another listing's slug.
        stored = Listing.objects.filter(pk=listing.pk).first()
        # Django's own link goes by contrib.sites, which often still says example.com.
        return stored.get_absolute_url() if stored and stored.is_working else ""

    @admin.display(description=_("cover"))
    def thumbnail(self, listing: Listing) -> str:
        if not (listing.cover_digest or listing.is_working):
            return ""
        image = '<img class="ba-thumbnail" src="{}" alt="" loading="lazy">'
        return format_html(image, listing.cover_url)

    @admin.display(description=_("game"), ordering="game")
    def shown_game(self, listing: Listing) -> str:
        if listing.is_working:
            return str(listing.engine.title(listing.preset))
        return game_label(listing.game)

    @admin.display(description=_("options"))
    def shown_options(self, listing: Listing) -> str:
        locked = f" ({gettext('locked')})"
        return ", ".join(
            f"{name}: {value}{locked if name in listing.locked else ''}"
            for name, value in listing.options.items()
        )

    @admin.display(description=_("status"), ordering="status")
    def shown_state(self, listing: Listing) -> str:
        notes = [str(listing.state.label)]
        if listing.state is Status.SCHEDULED and (when := listing.publish_at):
            local = timezone.localtime(when) if timezone.is_aware(when) else when
            notes.append(formats.date_format(local, "DATETIME_FORMAT"))
        if listing.no_new_games:
            notes.append(gettext("no new games"))
        if not listing.is_installed:
            notes.append(gettext("hidden, because its game is not installed"))
        elif not listing.is_working:
            notes.append(gettext("hidden, because its code fails"))
        if listing.is_working and not listing.options.items() <= listing.preset.items():
            notes.append(gettext("its options no longer fit the game"))
        return " · ".join(notes)

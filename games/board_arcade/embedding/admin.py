from typing import Any, Protocol

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from board_arcade.catalog.admin.listings import ListingAdmin
from board_arcade.catalog.models import Listing
from board_arcade.look.previewing import PreviewingAdmin, colour_fieldset
from board_arcade.players.sites import HostSite
from board_arcade.web.links import absolute_url

from .site_form import HostSiteForm

GAME, BOARD = "board_arcade:embed", "board_arcade:embed-leaderboard"


class Titled(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def slug(self) -> str: ...


class HostSiteAdmin(PreviewingAdmin):
    form = HostSiteForm
    list_display = ["name", "key", "origins", "accepts_previous_secret"]
    actions = ["rotate_secret", "retire_previous_secret"]

    def get_fields(self, request: HttpRequest, obj: HostSite | None = None) -> list[Any]:
        if obj is None:
            return ["name", "key", "is_same_site", "origins"]
        # The secret signs users in, so those who may only look do not get it.
        shows_secret = self.has_change_permission(request, obj)
        return ["name", "key", "origins", *(["secret"] if shows_secret else [])]

    def get_fieldsets(self, request: HttpRequest, obj: HostSite | None = None) -> list[Any]:
        own = (None, {"fields": self.get_fields(request, obj)})
        if obj and not self.has_change_permission(request, obj):
            return [own]
        return [own, colour_fieldset(_("For this site's frames. Empty fields follow the look."))]

    def get_readonly_fields(self, request: HttpRequest, obj: HostSite | None = None) -> list[str]:
        return ["key", "secret"] if obj else []

    @admin.display(description=_("previous secret accepted"), boolean=True)
    def accepts_previous_secret(self, site: HostSite) -> bool:
        return bool(site.previous_secret)

    @admin.action(description=_("Rotate the secret"), permissions=["change"])
    def rotate_secret(self, request: HttpRequest, sites: QuerySet[HostSite]) -> None:
        for site in sites:
            site.rotate_secret()
            self.log_change(request, site, "Rotated the secret.")
        self.message_user(request, _("The previous secret works too, until you retire it."))

    @admin.action(description=_("Retire the previous secret"), permissions=["change"])
    def retire_previous_secret(self, request: HttpRequest, sites: QuerySet[HostSite]) -> None:
        sites.update(previous_secret="")
        for site in sites:
            self.log_change(request, site, "Retired the previous secret.")
        self.message_user(request, _("Only the current secret works now."))


class EmbeddableListingAdmin(ListingAdmin):
    """Adds each site's snippet to a listing's page."""

    change_form_template = "board_arcade/embedding/listing_form.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if listing := kwargs.get("obj"):
            # A form that failed may have left an impossible slug on the instance.
            stored = Listing.objects.get(pk=listing.pk)
            context["embedded_slug"] = stored.slug
            context["has_leaderboard"] = stored.has_leaderboard
            context["snippets"] = [
                (site, snippet(request, stored, site), snippet(request, stored, site, BOARD))
                for site in HostSite.objects.all()
            ]
        return super().render_change_form(request, context, *args, **kwargs)


def snippet(request: HttpRequest, shown: Titled, site: HostSite, route: str = GAME) -> str:
    context = {
        "title": shown.title,
        "frame": absolute_url(request, reverse(route, args=[shown.slug])),
        "script": absolute_url(request, reverse("board_arcade:host-script")),
        "key": site.key,
    }
    return render_to_string("board_arcade/embedding/snippet.html", context).strip()

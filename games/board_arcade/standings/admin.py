"""Lets a moderator hide someone from every leaderboard."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _, ngettext

from board_arcade.database import contains
from board_arcade.storage.scoring.models import Competitor
from board_arcade.web.careful_admin import CarefulAdmin


class CompetitorAdmin(CarefulAdmin):
    list_display = ["name", "site", "subject", "ratings", "keeps_off", "hidden"]
    list_display_links = None
    list_filter = ["hidden"]
    ordering = ["-pk"]
    search_fields = ["name"]
    search_help_text = _("A name as the leaderboard shows it, or a user's id.")
    actions = ["hide", "show"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("board_arcade.moderate_table")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Competitor]:
        return super().get_queryset(request).prefetch_related("standings")

    @admin.display(description=_("ratings"))
    def ratings(self, competitor: Competitor) -> str:
        """Names need not be unique, so a moderator finds a leaderboard's row by its rating."""
        return ", ".join(str(each.rating) for each in competitor.standings.all() if each.played)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Competitor], search_term: str
    ) -> tuple[QuerySet[Competitor], bool]:
        if term := search_term.strip():
            queryset = queryset.filter(contains("name", term) | Q(subject=term))
        return queryset, False

    @admin.action(description=_("Hide from the leaderboards"), permissions=["view"])
    def hide(self, request: HttpRequest, competitors: QuerySet[Competitor]) -> None:
        self._set_hidden(request, competitors, True)

    @admin.action(description=_("Stop hiding"), permissions=["view"])
    def show(self, request: HttpRequest, competitors: QuerySet[Competitor]) -> None:
        self._set_hidden(request, competitors, False)

    def _set_hidden(
        self, request: HttpRequest, competitors: QuerySet[Competitor], hidden: bool
    ) -> None:
        for competitor in competitors:
            self.log_change(request, competitor, "Hidden." if hidden else "No longer hidden.")
        count = competitors.update(hidden=hidden)
        done = ngettext("%(count)d player was changed.", "%(count)d players were changed.", count)
        self.message_user(request, done % {"count": count})

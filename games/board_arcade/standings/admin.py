"""Lets a moderator hide someone from every leaderboard, or erase their name there."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Contains
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _, ngettext

from board_arcade.players.models import BlankedName
from board_arcade.storage.scoring import marks
from board_arcade.storage.scoring.models import Competitor
from board_arcade.web.careful_admin import CarefulAdmin


class CompetitorAdmin(CarefulAdmin):
    list_display = ["name", "mark", "site", "subject", "ratings", "keeps_off", "hidden"]
    list_display_links = None
    list_filter = ["hidden"]
    ordering = ["-pk"]
    search_fields = ["name"]
    search_help_text = _("A name or a mark as the leaderboard shows it, or a user's id.")
    actions = ["hide", "show", "blank", "unblank"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("board_arcade.moderate_table")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Competitor]:
        return super().get_queryset(request).prefetch_related("standings")

    @admin.display(description=_("mark"))
    def mark(self, competitor: Competitor) -> str:
        return f"#{competitor.mark}"

    @admin.display(description=_("ratings"))
    def ratings(self, competitor: Competitor) -> str:
        return ", ".join(str(each.rating) for each in competitor.standings.all() if each.played)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Competitor], search_term: str
    ) -> tuple[QuerySet[Competitor], bool]:
        if term := search_term.strip():
            by_mark = Q(pk=marks.number_of(term))
            # On MySQL `icontains` goes by the column's collation, which tells the cases apart.
            by_name = Q(Contains(Lower("name"), Lower(Value(term))))
            queryset = queryset.filter(by_name | Q(subject=term) | by_mark)
        return queryset, False

    @admin.action(description=_("Hide from the leaderboards"), permissions=["view"])
    def hide(self, request: HttpRequest, competitors: QuerySet[Competitor]) -> None:
        self._change(request, competitors, "Hidden.", hidden=True)

    @admin.action(description=_("Stop hiding"), permissions=["view"])
    def show(self, request: HttpRequest, competitors: QuerySet[Competitor]) -> None:
        self._change(request, competitors, "No longer hidden.", hidden=False)

    @admin.action(description=_("Blank the name on the leaderboards"), permissions=["view"])
    def blank(self, request: HttpRequest, competitors: QuerySet[Competitor]) -> None:
        named = [each for each in competitors if each.name]
        for competitor in named:
            Competitor.blank(competitor.account, competitor.name)
        self._report(request, named, "Name blanked.")

    @admin.action(description=_("Allow blanked names again"), permissions=["view"])
    def unblank(self, request: HttpRequest, competitors: QuerySet[Competitor]) -> None:
        for competitor in competitors:
            BlankedName.objects.filter(player__in=competitor.account.players()).delete()
        self._change(request, competitors, "Blanked names allowed.", blanked_names=[])

    def _change(
        self, request: HttpRequest, competitors: QuerySet[Competitor], note: str, **fields: Any
    ) -> None:
        # Read first, because the change may take them out of the list's filter.
        changed = list(competitors)
        competitors.update(**fields)
        self._report(request, changed, note)

    def _report(self, request: HttpRequest, changed: list[Competitor], note: str) -> None:
        for competitor in changed:
            self.log_change(request, competitor, note)
        count = len(changed)
        done = ngettext("%(count)d player was changed.", "%(count)d players were changed.", count)
        self.message_user(request, done % {"count": count})

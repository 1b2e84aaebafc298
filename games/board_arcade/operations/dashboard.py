"""The operations page: what is being played now, and how each listing does."""

from collections import defaultdict
from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _

from board_arcade.catalog.models import Listing
from board_arcade.engine.registry import installed_games
from board_arcade.moments import day_of

from . import daily_counts
from .daily_counts import Plays
from .match_admin import live_tables, match_row

PERIODS = {"7": 7, "30": 30, "90": 90, "365": 365}
LISTINGS_SHOWN = 20
TABLES_SHOWN = 10


class OperationsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The operations page. It is registered for DailyCount to get a place in the menu."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("board_arcade.view_table")

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_view_permission(request)}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.operations_view)
        return [path("", view, name="board_arcade_dailycount_changelist")]

    def operations_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        period = PERIODS.get(request.GET.get("days", ""), 30)
        today = day_of(timezone.now())
        days = [today - timedelta(ago) for ago in reversed(range(period))]
        live = live_tables()
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": _("Operations"),
            "periods": PERIODS.values(),
            "days": days,
            "live_count": live.count(),
            "live": [match_row(table) for table in live[:TABLES_SHOWN]],
            **_figures(days, request.GET.get("page")),
        }
        request.current_app = self.admin_site.name
        return TemplateResponse(request, "board_arcade/admin/operations.html", context)


def _figures(days: list[date], page_number: str | None) -> dict[str, Any]:
    by_listing: dict[UUID, dict[date, Plays]] = defaultdict(dict)
    by_day: dict[date, Plays] = defaultdict(Plays)
    for (key, day), plays in daily_counts.plays_since(days[0]).items():
        by_listing[key][day] = plays
        by_day[day].add(plays)

    games = installed_games()
    # A listing that nobody can play gets a row only for the plays that it has had.
    titles = {
        key: title
        for key, title, game in Listing.objects.values_list("key", "title", "game")
        if game in games or key in by_listing
    }
    started = {key: sum(p.started for p in own.values()) for key, own in by_listing.items()}
    keys = [*titles, *(key for key in by_listing if key not in titles)]
    keys.sort(key=lambda key: -started.get(key, 0))
    page = Paginator(keys, LISTINGS_SHOWN).get_page(page_number)
    rows = [{**_row(days, by_listing[key]), "title": titles.get(key)} for key in page]
    return {"overall": _row(days, by_day), "page": page, "rows": rows}


def _row(days: list[date], plays: dict[date, Plays]) -> dict[str, Any]:
    total = Plays()
    for each in plays.values():
        total.add(each)
    return {
        "plays": total,
        "today": plays.get(days[-1], Plays()).started,
        "a_day": total.started / len(days),
        "bars": [(number, day, plays[day]) for number, day in enumerate(days) if day in plays],
        "top": max([1, *(each.started for each in plays.values())]),
    }

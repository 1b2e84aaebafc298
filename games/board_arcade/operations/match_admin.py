"""Matches in the admin: searched and read, and changed only through commands."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext, gettext_lazy as _
from django.views.decorators.http import require_POST

from board_arcade.database import without_atomic_requests
from board_arcade.display import summaries
from board_arcade.engine.contract.game import Setup
from board_arcade.engine.contract.rules import BadSetup, Refused
from board_arcade.engine.guard import GameFailed, Guard
from board_arcade.engine.registry import installed_games
from board_arcade.matches import parsing
from board_arcade.matches.state import UNFINISHED, Ending, Stage
from board_arcade.storage import queries, reading
from board_arcade.storage.models import Participant, Table
from board_arcade.web.careful_admin import CarefulAdmin
from board_arcade.web.refusals import explain

from . import moderating
from .match_search import search

STATES: dict[str, Any] = {
    Stage.LOBBY: _("In the lobby"),
    Stage.SEEDING: _("Starting"),
    Stage.PLAYING: _("Playing"),
    Ending.WON: _("Won"),
    Ending.DRAWN: _("Drawn"),
    Ending.ABANDONED: _("Abandoned"),
    Ending.STOPPED: _("Ended by an admin"),
    Ending.NO_SHOW: _("Nobody came"),
    Ending.DECLINED: _("Declined"),
}


def _readable(tables: QuerySet[Table]) -> QuerySet[Table]:
    in_order = Prefetch("participants", Participant.objects.order_by("number"))
    return tables.defer("secret").prefetch_related(in_order).order_by("-opened_at")


def live_tables() -> QuerySet[Table]:
    """The unfinished tables where somebody is at this moment."""
    return _readable(Table.objects.filter(queries.attended(), stage__in=UNFINISHED))


@admin.display(description=_("game"))
def title(table: Table) -> str:
    is_installed = table.game in installed_games()
    return (summaries.summarise([table])[0].title if is_installed else table.title) or table.game


@admin.display(description=_("state"))
def state(table: Table) -> str:
    words = str(STATES[table.ending or table.stage])
    return f"{words} · {gettext('Damaged')}" if table.damage else words


@admin.display(description=_("people"))
def people(table: Table) -> str:
    return ", ".join(each.name or gettext("Guest") for each in table.participants.all())


def _setup_of(table: Table) -> Setup | None:
    """None if its game is gone or cannot say."""
    if game := installed_games().get(table.game):
        with suppress(BadSetup, GameFailed), Guard(game.name, BadSetup):
            return game.set_up(table.options, table.seats, version=table.rules_version)
    return None


def _has_secret(table: Table) -> bool:
    setup = _setup_of(table)
    return setup is None or setup.has_chance


def _may_hide_plays(table: Table) -> bool:
    setup = _setup_of(table)
    return table.stage != Stage.OVER and (setup is None or setup.hides)


def match_row(table: Table) -> dict[str, Any]:
    return {"table": table, "title": title(table), "state": state(table), "people": people(table)}


class StateFilter(admin.SimpleListFilter):
    title = _("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [("live", _("Live now")), *STATES.items(), ("damaged", _("Damaged"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Table]) -> QuerySet[Table]:
        if (wanted := self.value()) == "live":
            return queryset.filter(queries.attended(), stage__in=UNFINISHED)
        if wanted == "damaged":
            return queryset.exclude(damage="")
        return queryset.filter(Q(stage=wanted) | Q(ending=wanted)) if wanted else queryset


class MatchAdmin(CarefulAdmin):
    change_form_template = "board_arcade/admin/match.html"
    list_display = ["shown_code", title, state, people, "opened_at"]
    list_filter = [StateFilter, "solo", "opened_at"]
    list_per_page = 50
    show_full_result_count = False
    search_fields = ["code"]
    search_help_text = _(
        "A player's name, a listing, a room code or link, a match's id or a reference."
    )
    actions = ["stop_tables"]
    readonly_fields: ClassVar[tuple[Any, ...]] = (
        title,
        "listing_slug",
        "switches",
        state,
        "reference",
        "rated",
        "opened_at",
        "started_at",
        "ended_at",
        "shown_id",
        "dice_secret",
    )

    class Media:
        css = {"all": ["board_arcade/admin/admin.css"]}

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("board_arcade.moderate_table")

    def get_fields(self, request: HttpRequest, obj: Table | None = None) -> list[Any]:
        applies = obj and {"dice_secret": _has_secret(obj), "reference": obj.reference}
        return [name for name in self.readonly_fields if (applies or {}).get(name, True)]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return _readable(super().get_queryset(request))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        term = search_term.strip()
        return search(queryset, term) if term else queryset, False

    @admin.display(description=_("code"))
    def shown_code(self, table: Table) -> str:
        return str(table)

    @admin.display(description=_("match id"))
    def shown_id(self, table: Table) -> str:
        return table.public_id

    @admin.display(description=_("options"))
    def switches(self, table: Table) -> str:
        game = installed_games().get(table.game)
        return (game and ", ".join(summaries.switched_on(game, table.options))) or "-"

    @admin.display(description=_("dice secret"))
    def dice_secret(self, table: Table) -> str:
        if table.stage != Stage.OVER:
            return gettext("Hidden until the match ends.")
        return bytes(table.secret).hex()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        table = context["original"]
        is_installed = table.game in installed_games()
        context["is_installed"] = is_installed
        context["may_moderate"] = is_installed and self.has_moderate_permission(request)
        context["uses_dice"] = (setup := _setup_of(table)) is None or setup.turns.dice
        context["plays"] = moderating.plays_in_words(table)
        if context["plays"] is None:
            context["raw_log"] = moderating.raw_log(table, _may_hide_plays(table))
        # Reading the log may have set or cleared the mark.
        table.refresh_from_db(fields=["damage"])
        # The game's own error, after the colon, may name a card.
        context["damage"] = (
            table.damage.partition(":")[0] if _may_hide_plays(table) else table.damage
        )
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.moderate_view))
        view = without_atomic_requests(view)
        own = path("<int:pk>/moderate/", view, name="board_arcade_table_moderate")
        return [own, *super().get_urls()]

    def moderate_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_moderate_permission(request):
            raise PermissionDenied
        table = get_object_or_404(Table, pk=pk)
        if "blank" in request.POST:
            self._blank_name(request, table)
        elif question := self.stop_tables(request, Table.objects.filter(pk=pk)):
            return question
        site = self.admin_site.name
        return redirect(reverse("admin:board_arcade_table_change", args=[pk], current_app=site))

    def _blank_name(self, request: HttpRequest, table: Table) -> None:
        try:
            blank = partial(moderating.blank_name, person=parsing.read(request.POST, "blank", int))
        except Refused as refusal:
            self.message_user(request, explain(refusal)["message"], messages.ERROR)
        else:
            self._run(request, table, blank, gettext("The name was blanked."))

    @admin.action(description=_("End the selected tables"), permissions=["moderate"])
    def stop_tables(self, request: HttpRequest, tables: QuerySet[Table]) -> HttpResponse | None:
        unfinished = _readable(Table.objects.filter(pk__in=tables.values("pk"), ending=""))
        if not unfinished:
            self.message_user(request, gettext("There was nothing left to end."), messages.WARNING)
        elif "confirmed" not in request.POST:
            context = {
                **self.admin_site.each_context(request),
                "title": gettext("End these tables?"),
                "rows": [match_row(table) for table in unfinished],
            }
            return TemplateResponse(request, "board_arcade/admin/stop.html", context)
        for table in unfinished:
            self._run(request, table, moderating.stop, gettext("The table was ended."))
        return None

    def _run(
        self, request: HttpRequest, table: Table, change: Callable[[Table], None], done: str
    ) -> None:
        try:
            change(table)
        except reading.NoSuchTable:
            outcome, level = gettext("Its game is not installed, or is too old."), messages.ERROR
        except Refused as refusal:
            outcome, level = explain(refusal)["message"], messages.ERROR
        else:
            outcome, level = done, messages.SUCCESS
            self.log_change(request, table, done)
        self.message_user(request, f"{table}: {outcome}", level)

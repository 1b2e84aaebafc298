"""A signed-in player's matches, places and ratings, and their choice to keep off leaderboards."""

from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_http_methods

from board_arcade.catalog.models import Listing
from board_arcade.display.summaries import summarise
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.matches import codes, parsing
from board_arcade.matches.state import PLAYED_OUT
from board_arcade.players.accounts import Account
from board_arcade.players.hooks import name_of_user
from board_arcade.players.identity import account_of
from board_arcade.storage import history
from board_arcade.storage.models import HAS_PLAYED, Participant, Table
from board_arcade.storage.scoring.models import (
    DAYS_RANKED_WITHOUT_PLAY,
    MATCHES_BEFORE_RANKING,
    Competitor,
    Standing,
)
from board_arcade.web.access import personal

from .leaderboards import is_deactivated
from .own_name import needs_name

MATCHES_SHOWN = 20


@personal
@require_http_methods(["GET", "HEAD", "POST"])
def own_page(request: HttpRequest) -> HttpResponse:
    if (account := account_of(request)) is None:
        raise Refused("sign_in")
    if request.method == "POST":
        Competitor.choose(account, keeps_off=parsing.read(request.POST, "keeps_off", bool))
        return redirect("board_arcade:own-page")
    players = history.players_of(account)
    try:
        ids = history.page(
            players, None, codes.read_id(request.GET.get("before")), MATCHES_SHOWN + 1
        )
    except LookupError:
        # The match at which the last page ended has been tidied away.
        return redirect("board_arcade:own-page")
    context: dict[str, Any] = {
        "matches": _matches(ids[:MATCHES_SHOWN], players),
        "older": codes.public_id(ids[-2]) if len(ids) > MATCHES_SHOWN else "",
        "ratings": _ratings(account),
        "competitor": Competitor.of(account).first(),
        "needs_name": needs_name(request),
        "days_ranked": DAYS_RANKED_WITHOUT_PLAY,
    }
    if not account.site:
        context["is_deactivated"] = is_deactivated(request.user)
        # A name from the host would replace any other at their next match.
        context["may_rename"] = not name_of_user(request.user)
    return TemplateResponse(request, "board_arcade/standings/own_page.html", context)


def _matches(ids: list[int], players: list[Any]) -> list[dict[str, Any]]:
    people = Prefetch("participants", Participant.objects.filter(HAS_PLAYED).order_by("number"))
    tables = Table.objects.filter(game__in=list(installed_games())).prefetch_related(people)
    found, rows = tables.defer("secret").in_bulk(ids), []
    for table, title, _ in summarise(found[pk] for pk in ids if pk in found):
        own = [each for each in table.participants.all() if each.player_id in players]
        seat = own[0].first_seat if own else None
        rows.append(
            {
                "table": table,
                "title": title,
                "own": next(iter(own), None),
                "others": [x.name for x in table.participants.all() if x not in own and x.name],
                "outcome": table.outcomes[seat] if table.outcomes and seat is not None else None,
                "place": table.place_of(own[0]) if own else None,
                "is_played_out": table.ending in PLAYED_OUT,
                "is_drawn": all(each["place"] == 1 for each in table.outcomes or ()),
            }
        )
    return rows


def _ratings(account: Account) -> list[dict[str, Any]]:
    own = Standing.objects.filter(competitor__in=Competitor.of(account), played__gt=0)
    standings = {standing.listing: standing for standing in own}
    return [
        {
            "listing": listing,
            "standing": standings[listing.key],
            "to_go": max(0, MATCHES_BEFORE_RANKING - standings[listing.key].played),
        }
        for listing in Listing.objects.public().filter(key__in=list(standings))
    ]

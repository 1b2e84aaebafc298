"""What a table's script needs in order to connect, and to say so when it no longer may."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import NoReverseMatch, reverse
from django.utils.translation import get_language, gettext as _
from django.views.decorators.http import require_safe

from board_arcade import timing
from board_arcade.engine import dice
from board_arcade.matches.codes import read_code
from board_arcade.matches.state import Match, Stage
from board_arcade.players.identity import IS_GUEST, Players, players_of, token_of
from board_arcade.players.models import Player
from board_arcade.players.origins import origin_of
from board_arcade.players.passes import Pass
from board_arcade.storage.models import Participant
from board_arcade.web.access import page_behind, personal, sign_in_url

# A table has fewer people than this.
MOST_HELD = 50


def connection_config(request: HttpRequest, match: Match, players: Players) -> dict[str, Any]:
    header = match.header
    has_chance = match.setup.has_chance
    owes_seed = any(p.seed is None and p.player in players for p in match.seated())
    waits = {"socket": timing.SOCKET_WAIT, "answer": timing.ANSWER_WAIT, "silence": timing.SILENCE}
    return {
        "match": header.public_id,
        "code": header.code,
        "commitment": dice.commitment(header.secret, header.public_id) if has_chance else None,
        "pass": _pass(request, header.code, players),
        "waits": waits,
        "people": [person.number for person in match.people_of(players)],
        "owes_seed": has_chance and owes_seed and not match.seeds,
        **_loss(request, match, players),
    }


def connection_urls(
    request: HttpRequest, match: Match, players: Players, kept: dict[str, str]
) -> dict[str, str]:
    """The script's addresses. That of `part/` names this page's people, so that a loss shows.

    `kept` holds whatever else its query must go on saying.
    """
    code = [match.header.code]
    held = sorted({*_held(request, match), *(person.number for person in match.people_of(players))})
    urls = {
        "part": reverse("board_arcade:part", args=code, query={"held": held, **kept}),
        "renew": reverse("board_arcade:pass", args=code),
    }
    if not token_of(request):
        # A host without accounts may have no sign-in page.
        with suppress(NoReverseMatch):
            urls["sign_in"] = sign_in_url(request, _way_back(request, match))
    return urls


def _way_back(request: HttpRequest, match: Match) -> str:
    """The page to return to after signing in, which after a rematch is the new table's."""
    code, page = match.header.code, page_behind(request)
    own = reverse("board_arcade:table", args=[code])
    shown = page.partition("?")[0].removeprefix(own.removesuffix(f"{code}/")).removesuffix("/")
    return own if shown != code and read_code(shown) == shown else page


def _held(request: HttpRequest, match: Match) -> list[int]:
    named = request.GET.getlist("held")[:MOST_HELD]
    return [number for number in match.people if str(number) in named]


def _loss(request: HttpRequest, match: Match, players: Players) -> dict[str, str]:
    """What to say if the page's people are no longer this visitor's, and which button to offer."""
    held = [match.people[number] for number in _held(request, match)]
    if not players and any(person.moved_from & players_of(request) for person in held):
        offer = {"lost_offer": "new_game"} if match.header.solo else {}
        return {"lost": _("Your seat has moved to another device."), **offer}
    owners = {person.player for person in held}
    if players or not owners or match.stage is Stage.OVER:
        return {"lost": ""}
    if not Player.objects.filter(pk__in=owners).exclude(IS_GUEST).exists():
        words = _("Your visit as a guest has ended, so you can only watch.")
        return {"lost": words, "lost_offer": "new_game" if match.header.solo else "sign_in"}
    words = _("You were signed out, so you can only watch.")
    if not match.header.ends_with_page:
        words += " " + _("Sign in to take your seat back.")
    return {"lost": words, "lost_offer": "sign_in"}


def _pass(request: HttpRequest, code: str, players: Players) -> str:
    return Pass(code, players, get_language() or "en", origin_of(request)).sign()


@personal
@require_safe
def new_pass(request: HttpRequest, code: str) -> HttpResponse:
    """Gives a page a new pass, without showing whether the table exists."""
    own = Participant.objects.filter(table__code=code, player__in=list(players_of(request)))
    players = frozenset(player.hex for player in own.values_list("player", flat=True))
    return JsonResponse({"pass": _pass(request, code, players)})

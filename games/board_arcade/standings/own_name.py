"""Asks a signed-in player for the name that leaderboards show."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from board_arcade.database import app_alias
from board_arcade.engine.contract.rules import Refused
from board_arcade.matches import parsing
from board_arcade.players.accounts import Account
from board_arcade.players.hooks import name_of
from board_arcade.players.identity import account_of, remember
from board_arcade.players.names import clean_name
from board_arcade.storage.scoring.models import Competitor
from board_arcade.web.access import personal, status_of
from board_arcade.web.refusals import explain

TEMPLATE = "board_arcade/standings/own_name.html"


def needs_name(request: HttpRequest) -> bool:
    """Whether a leaderboard shows this visitor without a name, or would after their first match."""
    if (account := account_of(request)) is None:
        return False
    if (competitor := Competitor.of(account).first()) is None:
        return not name_of(request)
    return not (competitor.name or competitor.keeps_off or competitor.hidden)


@personal
@require_http_methods(["GET", "HEAD", "POST"])
def own_name(request: HttpRequest) -> HttpResponse:
    if (account := account_of(request)) is None:
        raise Refused("sign_in")
    way_back = _way_back(request)
    if request.method != "POST":
        name = Competitor.of(account).values_list("name", flat=True).first()
        return TemplateResponse(request, TEMPLATE, {"next": way_back, "typed_name": name})
    typed = parsing.read(request.POST, "name", str)
    try:
        name = _rename(account, typed)
    except Refused as refusal:
        problem = explain(refusal)["message"]
        context = {"next": way_back, "typed_name": typed, "name_problem": problem}
        return TemplateResponse(request, TEMPLATE, context, status=status_of(refusal))
    # Otherwise the next table would use a name that was typed earlier, and bring it back.
    remember(request, "name", name)
    return HttpResponseRedirect(way_back)


def _rename(account: Account, typed: str) -> str:
    if not (name := clean_name(typed)):
        raise Refused("name_missing", _("Type a name."))
    with transaction.atomic(app_alias()):
        competitor = Competitor.locked(account)
        if not competitor.may_be_called(name):
            raise Refused("name_blanked", _("A moderator removed that name. Choose another."))
        competitor.rename(name)
    return name


def _way_back(request: HttpRequest) -> str:
    """`next`, if it is a path of this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    if path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None):
        return path
    return reverse("board_arcade:own-page")

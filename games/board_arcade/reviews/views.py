"""A match's review. A GET only shows how it stands, and a POST asks for it to be worked out."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _, ngettext
from django.views.decorators.http import require_http_methods

from board_arcade.database import app_alias
from board_arcade.display import naming
from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.guard import Guard
from board_arcade.engine.sharing import sharing
from board_arcade.matches.state import Match
from board_arcade.tables.by_code import finished_history_or_404, match_or_404
from board_arcade.tables.catalog_interface import Catalog
from board_arcade.tables.finished import page_context, ways_out
from board_arcade.web import rate_limits
from board_arcade.web.access import personal, status_of, wants_json
from board_arcade.web.refusals import explain

from . import claims, working
from .claims import Standing, Status
from .context import review_context
from .figures import from_store
from .links import can_be_reviewed


@personal
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, code: str, catalog: Catalog) -> HttpResponse:
    match = match_or_404(request, code)
    if not can_be_reviewed(match):
        raise Http404("This match has no review.")
    standing = claims.standing_of(match.header.id)
    if request.method == "POST":
        try:
            standing = _ask(request, match, standing)
        except Refused as refusal:
            if wants_json(request):
                raise
            return _waiting_page(request, match, catalog, standing, refusal)
    if wants_json(request):
        return JsonResponse(_news(standing))
    if request.method == "POST":
        return redirect(request.get_full_path())
    if standing.status is not Status.READY:
        return _waiting_page(request, match, catalog, standing)
    states = finished_history_or_404(request, code)
    with Guard(match.header), sharing():
        context = review_context(request, states, from_store(standing.figures), catalog)
    context |= page_context(request, match, catalog)
    return TemplateResponse(request, "board_arcade/reviews/review.html", context)


def _ask(request: HttpRequest, match: Match, standing: Standing) -> Standing:
    is_retry = standing.status is Status.FAILED and "again" in request.POST
    if standing.status is Status.UNASKED or is_retry:
        if claims.is_full():
            raise Refused("too_many_waiting_reviews")
        rate_limits.count_review(request)
        claims.claim(match.header.id)
        standing = claims.standing_of(match.header.id)
    if standing.status is Status.WORKING:
        # Also for an earlier claim, since an outage may have ended the thread.
        transaction.on_commit(working.wake, app_alias())
    return standing


def _news(standing: Standing) -> dict[str, Any]:
    waiting = ngettext(
        "%(count)d review is ahead of this one.",
        "%(count)d reviews are ahead of this one.",
        standing.ahead,
    ) % {"count": standing.ahead}
    text = {
        Status.UNASKED: _("The review takes a few seconds to work out."),
        Status.WORKING: waiting if standing.ahead else _("Going through the game…"),
        Status.FAILED: _("This review could not be worked out. You can still watch the replay."),
        Status.READY: _("The review is ready."),
    }[standing.status]
    progress = round(standing.progress, 2)
    return {"status": standing.status, "progress": progress, "ahead": standing.ahead, "text": text}


def _waiting_page(
    request: HttpRequest,
    match: Match,
    catalog: Catalog,
    standing: Standing,
    refusal: Refused | None = None,
) -> HttpResponse:
    news = _news(standing) | ({"text": explain(refusal)["message"]} if refusal else {})
    with Guard(match.header):
        table = {"title": naming.table_title(match), **ways_out(request, match, catalog)}
    context = {"table": table, "news": news, **page_context(request, match, catalog)}
    status = status_of(refusal) if refusal else 200
    return TemplateResponse(request, "board_arcade/reviews/waiting.html", context, status=status)

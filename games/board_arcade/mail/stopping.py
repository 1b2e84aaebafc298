"""The link that stops a user's mail. It needs no sign-in, since a mail program posts to it."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_deny
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from board_arcade.players.accounts import Account, users_by_id
from board_arcade.players.preferences import Preferences
from board_arcade.tables.links import public_url
from board_arcade.web.bodies import small_bodies_only
from board_arcade.web.outages import asks_to_wait

SALT = "board_arcade.stop_mail"


def stop_url(user: Any) -> str:
    return public_url("board_arcade:stop-mail", signing.Signer(salt=SALT).sign_object(str(user.pk)))


@xframe_options_deny
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@csrf_exempt
@login_not_required
@asks_to_wait
@small_bodies_only
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    try:
        account = Account("", signing.Signer(salt=SALT).unsign_object(token))
    except signing.BadSignature:
        raise Http404("This link is not whole, or no longer works.") from None
    if not users_by_id({account.user_id}):
        raise Http404("This account has been deleted.")
    # A GET changes nothing, because mail scanners open every link.
    if request.method == "POST":
        Preferences.change(account.subject, takes_mail="resume" in request.POST)
    context = {"takes_mail": Preferences.of(account.subject).takes_mail}
    return TemplateResponse(request, "board_arcade/mail/stop.html", context).render()


urlpatterns = [path("mail/stop/<str:token>/", stop_mail, name="stop-mail")]

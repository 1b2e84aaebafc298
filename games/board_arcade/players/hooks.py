"""What the host decides about players: their public names, and who may play."""

from typing import Any

from django.http import HttpRequest
from django.utils.module_loading import import_string

from board_arcade.conf import settings
from board_arcade.engine.rules import Refused

from .identity import is_signed_in, recall, token_of
from .names import MAX_LENGTH, clean_name


def default_name(user: Any) -> str:
    """The first name or the username, unless it may be an email address or a phone number."""
    names = [getattr(user, "first_name", ""), getattr(user, "username", "")]
    for name in names:
        if isinstance(name, str) and "@" not in name and any(map(str.isalpha, name)):
            return name
    return ""


def everyone(request: HttpRequest, listing: str) -> bool:
    return True


def fitted(name: object) -> str:
    """A name that the host supplies is cut to fit, because the player cannot correct it."""
    try:
        return clean_name(str(name or "").strip()[:MAX_LENGTH])
    except Refused:
        return ""


def name_of(request: HttpRequest) -> str:
    """The name that a visitor sits down with, unless they type another."""
    if token := token_of(request):
        return token.name
    public_name = import_string(settings.PLAYER_NAME)
    name = fitted(public_name(request.user)) if request.user.is_authenticated else ""
    return name or str(recall(request, "name", ""))


def require_permission(request: HttpRequest, listing: str, needs_sign_in: bool) -> None:
    """Refuse a visitor who may not take a seat. `listing` is its slug."""
    if (needs_sign_in or settings.REQUIRE_SIGN_IN) and not is_signed_in(request):
        raise Refused("sign_in")
    if not import_string(settings.MAY_PLAY)(request, listing):
        raise Refused("not_allowed")

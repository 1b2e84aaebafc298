"""What the host decides about players: their public names, and who may play."""

import re
import unicodedata
from typing import Any

from django.conf import settings as django_settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

from board_arcade.conf import settings
from board_arcade.engine.contract.rules import Refused

from . import blanked_names
from .identity import is_signed_in, players_of, recall, token_of
from .names import MAX_LENGTH, clean_name

# What django-allauth appends to a username that is taken. It may cut a long one to make room.
_SUFFIX = r"(\d*|\d{4}[a-z]+)"
_LONG_MATCH = 16


def default_name(user: Any) -> str:
    """The first name or the username, unless it may be an email address or a phone number."""
    first_name, username = getattr(user, "first_name", ""), getattr(user, "username", "")
    if _is_name(first_name):
        return first_name
    email = getattr(user, getattr(user, "EMAIL_FIELD", "email"), "")
    if _is_name(username) and _people_choose_usernames() and not _is_made_from(email, username):
        return username
    return ""


def _is_name(name: object) -> bool:
    return isinstance(name, str) and "@" not in name and any(map(str.isalpha, name))


def _people_choose_usernames() -> bool:
    """Whether the sign-up form asks for a username."""
    # Unless allauth asks for one, it makes one from an address that may since have changed.
    if fields := getattr(django_settings, "ACCOUNT_SIGNUP_FIELDS", None):
        return "username" in fields or "username*" in fields
    return bool(getattr(django_settings, "ACCOUNT_USERNAME_REQUIRED", True))


def _is_made_from(email: object, username: str) -> bool:
    local, name = _simplified(str(email or "").partition("@")[0]), _simplified(username)
    if len(local) >= _LONG_MATCH:
        return name.startswith(local[:_LONG_MATCH])
    return bool(local and re.fullmatch(re.escape(local) + _SUFFIX, name))


def _simplified(text: str) -> str:
    """The text without case, accents or punctuation. Other scripts only lose their case."""
    return re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower()) or text.lower()


def everyone(request: HttpRequest, listing: str) -> bool:
    return True


def fitted(name: object) -> str:
    """Cuts a name that the host supplies to fit, because the player cannot correct it."""
    try:
        return clean_name(str(name or "").strip()[:MAX_LENGTH])
    except Refused:
        return ""


def name_of_user(user: Any) -> str:
    return fitted(import_string(settings.PLAYER_NAME)(user))


def name_of(request: HttpRequest) -> str:
    """The name that a visitor sits down with, unless they type another."""
    if token := token_of(request):
        names = [token.name]
    else:
        given = name_of_user(request.user) if request.user.is_authenticated else ""
        names = [given, str(recall(request, "name", ""))]
    return next((name for name in names if name and not was_blanked(request, name)), "")


def was_blanked(request: HttpRequest, name: str) -> bool:
    """Whether a moderator has taken this name from the visitor."""
    return blanked_names.is_blanked(players_of(request), name)


def require_unblanked(request: HttpRequest, name: str) -> None:
    if was_blanked(request, name):
        raise blanked_names.refusal()


def require_permission(request: HttpRequest, listing: str, needs_sign_in: bool) -> None:
    """Refuse a visitor who may not take a seat. `listing` is its slug."""
    if (needs_sign_in or settings.REQUIRE_SIGN_IN) and not is_signed_in(request):
        raise Refused("sign_in")
    if not import_string(settings.MAY_PLAY)(request, listing):
        raise Refused("not_allowed")

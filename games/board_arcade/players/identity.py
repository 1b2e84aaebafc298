"""Finds the players behind a request: by its token if it has one, else by its session."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from .models import Player
from .tokens import Token, read_token

TOKEN_HEADER = "X-Arcade-Token"
# Kept in the session's data, because signing in changes the session's key.
GUEST_KEY = "board_arcade_guest"
RETRY_WINDOW = timedelta(minutes=5)

Players = frozenset[str]
"""One visitor's player ids. A user has several after playing as a guest on several devices."""


def token_of(request: HttpRequest) -> Token | None:
    """Raises `BadToken`. A request with a token gets nothing from its cookies."""
    signed = request.headers.get(TOKEN_HEADER)
    return None if signed is None else read_token(signed)


def _account(request: HttpRequest) -> dict[str, Any]:
    """The Player fields that name the visitor's account. A guest has none."""
    if token := token_of(request):
        return {"site": token.site, "subject": token.subject} if token.subject else {}
    return {"user_id": request.user.pk} if request.user.is_authenticated else {}


def is_signed_in(request: HttpRequest) -> bool:
    return bool(_account(request))


def players_of(request: HttpRequest) -> Players:
    """Reads only, so a visitor who just looks gets no player and no session."""
    token = token_of(request)
    guest = token.guest if token else request.session.get(GUEST_KEY)
    # A signed-in token carries a spare guest id for after signing out. Ignore it until then.
    ids = {guest} if guest and not (token and token.subject) else set()
    if account := _account(request):
        ids.update(pk.hex for pk in Player.objects.filter(**account).values_list("pk", flat=True))
    return frozenset(ids)


def ensure_player(request: HttpRequest) -> str:
    """The player who takes a new seat for this visitor."""
    if account := _account(request):
        own = Player.objects.filter(**account).order_by("created_at").first()
        return (own or Player.objects.create(**account)).pk.hex
    if token := token_of(request):
        Player.objects.get_or_create(pk=token.guest, defaults={"site": token.site})
        return token.guest
    guest = request.session.get(GUEST_KEY)
    if guest is None or not Player.objects.filter(pk=guest).exists():
        guest = request.session[GUEST_KEY] = _new_guest(request).pk.hex
    return str(guest)


def _new_guest(request: HttpRequest) -> Player:
    """A retry must get the same guest, even if the answer with the session cookie was lost.

    So the id comes from the CSRF secret, which is all that the two requests share.
    """
    if shared := request.META.get("CSRF_COOKIE"):
        digest = salted_hmac("board_arcade.guest", shared, algorithm="sha256").digest()
        # MariaDB refuses some UUIDs that have no valid version.
        guest, _ = Player.objects.get_or_create(pk=UUID(bytes=digest[:16], version=4))
        if guest.user_id is None and timezone.now() < guest.created_at + RETRY_WINDOW:
            return guest
    return Player.objects.create()


def recall(request: HttpRequest, key: str, default: Any) -> Any:
    return default if token_of(request) else request.session.get(f"board_arcade_{key}", default)


def remember(request: HttpRequest, key: str, value: Any) -> None:
    if not token_of(request):
        request.session[f"board_arcade_{key}"] = value


@receiver(user_logged_in)
def keep_guest_seats(request: HttpRequest | None, user: Any, **kwargs: Any) -> None:
    if guest := getattr(request, "session", {}).get(GUEST_KEY):
        Player.objects.filter(pk=guest, user=None).update(user=user.pk)

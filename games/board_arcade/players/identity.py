"""Tells which players a request speaks for."""

from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from .models import Player

# Kept in the session's data, because signing in changes the session's key.
GUEST_KEY = "board_arcade_guest"
NAME_KEY = "board_arcade_name"

Players = frozenset[str]
"""One visitor's player ids. A user has several after playing as a guest on several devices."""


def players_of(request: HttpRequest) -> Players:
    """Reads only, so a visitor who just looks gets no player and no session."""
    ids = {request.session.get(GUEST_KEY)} - {None}
    if request.user.is_authenticated:
        own = Player.objects.filter(user=request.user.pk).values_list("pk", flat=True)
        ids.update(pk.hex for pk in own)
    return frozenset(map(str, ids))


def ensure_player(request: HttpRequest) -> str:
    """The player who takes a new seat for this visitor."""
    if request.user.is_authenticated:
        own = Player.objects.filter(user=request.user.pk).order_by("created_at").first()
        return (own or Player.objects.create(user_id=request.user.pk)).pk.hex
    guest = request.session.get(GUEST_KEY)
    if guest is None or not Player.objects.filter(pk=guest).exists():
        guest = request.session[GUEST_KEY] = Player.objects.create().pk.hex
    return str(guest)


def name_of(request: HttpRequest) -> str:
    """The name that the visitor last chose, if any."""
    return str(request.session.get(NAME_KEY, ""))


def remember_name(request: HttpRequest, name: str) -> None:
    request.session[NAME_KEY] = name


@receiver(user_logged_in)
def keep_guest_seats(request: HttpRequest | None, user: Any, **kwargs: Any) -> None:
    if guest := getattr(request, "session", {}).get(GUEST_KEY):
        Player.objects.filter(pk=guest, user=None).update(user=user.pk)

"""Looks a table up by its code, and limits wrong guesses."""

from collections.abc import Callable
from typing import TypeVar

from django.http import Http404, HttpRequest

from board_arcade.engine.contract.rules import Refused
from board_arcade.matches.state import Match, Stage
from board_arcade.players.identity import players_of
from board_arcade.storage import reading
from board_arcade.storage.models import Participant
from board_arcade.web import rate_limits

Read = TypeVar("Read")


def match_or_404(request: HttpRequest, code: str) -> Match:
    return _read_or_404(request, code, reading.load)


def _read_or_404(request: HttpRequest, code: str, read: Callable[[str], Read]) -> Read:
    # Past the limit a right code is refused too, or the answer would show which guess was right.
    if rate_limits.has_guessed_too_often(request) and not _is_at_table(request, code):
        raise Refused("too_many_wrong_codes")
    try:
        return read(code)
    except reading.NoSuchTable:
        rate_limits.count_wrong_code(request)
        raise Http404("No table has this code.") from None


def _is_at_table(request: HttpRequest, code: str) -> bool:
    own = Participant.objects.filter(player__in=list(players_of(request)))
    return own.filter(table__code=code).exists()


def history_or_404(request: HttpRequest, code: str) -> list[Match]:
    return _read_or_404(request, code, reading.history)


def finished_history_or_404(request: HttpRequest, code: str) -> list[Match]:
    states = history_or_404(request, code)
    if states[-1].stage is not Stage.OVER:
        raise Http404("This match is not over.")
    return states

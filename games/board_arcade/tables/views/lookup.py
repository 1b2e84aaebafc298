from django.http import Http404

from .. import store
from ..match import Match, Stage


def history_or_404(code: str) -> list[Match]:
    try:
        return list(store.history(code))
    except store.NoSuchTable:
        raise Http404("No table has this code.") from None


def finished_history_or_404(code: str) -> list[Match]:
    states = history_or_404(code)
    if states[-1].stage is not Stage.OVER:
        raise Http404("This match is not over.")
    return states

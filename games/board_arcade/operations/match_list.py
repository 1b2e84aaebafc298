"""The admin's list of matches, which says how far its search went."""

from typing import Any

from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext

from board_arcade.matches.state import UNFINISHED
from board_arcade.storage.models import Table

from . import match_search
from .match_search import Coverage

COMPLETE_VAR = "complete"


class MatchList(ChangeList):
    coverage = Coverage.COMPLETE

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The search box repeats `params`, and a new search should be quick again.
        self.params.pop(COMPLETE_VAR, None)

    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        filters = super().get_filters_params(params)
        filters.pop(COMPLETE_VAR, None)
        return filters

    def get_queryset(self, request: HttpRequest, exclude_parameters: Any = None) -> QuerySet[Table]:
        tables = super().get_queryset(request, exclude_parameters)
        if not (term := self.query.strip()):
            return tables
        if exclude_parameters != ["state"] and request.GET.get("state") in ("live", *UNFINISHED):
            found = match_search.search_few(tables, term)
        else:
            found = match_search.search(tables, term, completely=COMPLETE_VAR in request.GET)
        # Django asks again without each filter, for the counts beside it.
        if exclude_parameters is None:
            self.coverage = found.coverage
        return found.tables

    def search_note(self) -> str:
        if self.coverage is Coverage.COMPLETE:
            return ""
        if self.coverage is Coverage.CUT_OFF:
            note = gettext(
                "This search looked for codes, ids, references and the start of names in all "
                "matches, and for the rest in the newest %(count)s, but found too many and left "
                "some out, which may include some that fit your filters."
            )
        else:
            note = gettext(
                "This search looked for codes, ids, references and the start of names in all "
                "matches, and for listings and other parts of names only in the newest %(count)s."
            )
        return note % {"count": match_search.NEWEST}

    def complete_search_url(self) -> str:
        return self.get_query_string({COMPLETE_VAR: "1"})

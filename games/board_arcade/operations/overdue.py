"""Starts or ends the tables whose players have had their time to come."""

import logging

from board_arcade.engine.contract.rules import Refused
from board_arcade.engine.registry import installed_games
from board_arcade.storage import queries, store
from board_arcade.storage.locks import Locked
from board_arcade.storage.models import Table

logger = logging.getLogger(__name__)


def settle() -> int:
    """Returns how many there were. Several workers may do this at once."""
    if not queries.may_have_overdue():
        return 0
    overdue = Table.objects.filter(queries.overdue(), damage="", game__in=list(installed_games()))
    count = 0
    for pk, code in list(overdue.order_by("starts_by").values_list("pk", "code")):
        try:
            match = store.load(code)
            count += store.end_if_abandoned(store.start_if_overdue(match)).stage is not match.stage
        except (Refused, store.NoSuchTable):
            pass  # A fault in its log or its game has been logged already.
        except Locked:
            logger.warning("Match %016x is locked, and will be tried next time.", pk)
    return count

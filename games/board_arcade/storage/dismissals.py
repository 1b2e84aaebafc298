"""Takes a table off a player's lists, until they put it back or play on in it."""

from collections.abc import Mapping

from board_arcade.players.identity import Players

from . import log
from .locks import writing
from .models import Participant


def mark(table: int, players: Players, dismissed: bool, hardly_waits: bool = False) -> None:
    with writing(hardly_waits):
        own = Participant.objects.filter(table=table, player__in=list(players))
        own.update(dismissed=dismissed)


def restore_for(acting: Mapping[int, Players], hardly_waits: bool) -> None:
    """Puts each of these tables back on the lists of the players who are acting at it."""
    for table, player in log.dismissals_at([*acting]) if acting else ():
        if player in acting[table]:
            mark(table, acting[table], dismissed=False, hardly_waits=hardly_waits)

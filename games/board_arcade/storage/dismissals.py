"""Takes a table off a player's lists, until they put it back or play on in it."""

from collections.abc import Mapping

from board_arcade.database import app_connection
from board_arcade.players.identity import Players

from .locks import writing
from .models import Participant


def mark(table: int, players: Players, dismissed: bool, hardly_waits: bool = False) -> None:
    with writing(hardly_waits):
        own = Participant.objects.filter(table=table, player__in=list(players))
        own.update(dismissed=dismissed)


def restore_for(acting: Mapping[int, Players], hardly_waits: bool) -> None:
    """Puts each of these tables back on the lists of the players who are acting at it."""
    if not acting:
        return
    # Plain SQL, because every person's action comes here, and nearly always finds nothing.
    sql = "SELECT table_id, player_id FROM board_arcade_participant WHERE dismissed AND table_id IN"
    with app_connection().cursor() as cursor:
        cursor.execute(f"{sql} ({', '.join(['%s'] * len(acting))})", list(acting))
        found = cursor.fetchall()
    for table, player in found:
        if str(player).replace("-", "") in acting[table]:
            mark(table, acting[table], dismissed=False, hardly_waits=hardly_waits)

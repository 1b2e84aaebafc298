"""The rooms of a listing that their players have listed for anyone to join."""

from django.http import HttpRequest

from board_arcade.conf import settings
from board_arcade.display.summaries import Summary, summarise
from board_arcade.players.identity import players_of, site_of
from board_arcade.storage import queries
from board_arcade.storage.models import Participant
from board_arcade.tables.strangers import avoided_users

from .models import Listing

ROOMS_SHOWN = 6


def open_rooms(request: HttpRequest, listing: Listing) -> list[tuple[Summary, str]]:
    """Each room, with its address at the listing's home, or "" for its own page."""
    if not settings.LIST_ROOMS:
        return []
    rooms = queries.open_rooms(listing.key).exclude(
        participants__player__user__in=avoided_users(request)
    )
    if site := site_of(request):
        # As at public tables, a framing site's visitors meet only each other.
        rooms = rooms.filter(pk__in=Participant.objects.filter(player__site=site).values("table"))
    summaries, home = summarise(rooms[:ROOMS_SHOWN]), listing.homepage
    if home is None:
        return [(room, "") for room in summaries]
    # Another site's frame would not know the visitor who has a seat by our cookie.
    players = frozenset() if home.is_on_this_site(request) else players_of(request)
    shown = [room.table for room in summaries]
    seats = Participant.objects.filter(table__in=shown, player__in=list(players))
    own = set(seats.values_list("table", flat=True))
    return [
        (room, "" if room.table.pk in own else home.invite(room.table.code)) for room in summaries
    ]

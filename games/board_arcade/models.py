from .catalog.models import Listing
from .players.models import Player
from .tables.models import Lease, LogEntry, Participant, Table

__all__ = ["Lease", "Listing", "LogEntry", "Participant", "Player", "Table"]

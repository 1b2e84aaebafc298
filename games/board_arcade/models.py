from .catalog.models import Listing
from .embedding.models import HostSite
from .players.models import Player
from .tables.models import Counter, Lease, LogEntry, Participant, Table

__all__ = ["Counter", "HostSite", "Lease", "Listing", "LogEntry", "Participant", "Player", "Table"]

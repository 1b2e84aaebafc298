from .catalog.models import Category, FormerSlug, Listing
from .operations.models import DailyCount
from .players.models import Player
from .players.sites import HostSite
from .storage.models import Counter, Lease, LogEntry, Participant, Table

__all__ = [
    "Category",
    "Counter",
    "DailyCount",
    "FormerSlug",
    "HostSite",
    "Lease",
    "Listing",
    "LogEntry",
    "Participant",
    "Player",
    "Table",
]

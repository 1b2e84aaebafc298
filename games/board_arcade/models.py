from .catalog.models import Category, FormerSlug, Listing
from .embedding.models import HostSite
from .players.models import Player
from .tables.models import Counter, DailyCount, Lease, LogEntry, Participant, Table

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

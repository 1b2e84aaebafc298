"""Django finds an app's models here. Each is defined in the layer that owns it."""

from .catalog.models import Category, FormerSlug, Listing  # noqa: F401
from .cups.models import Cup, Entrant, Tie  # noqa: F401
from .embedding.models import DeletedSlug  # noqa: F401
from .look.models import Look, LookPicture  # noqa: F401
from .operations.daily_counts import DailyCount, RollUp  # noqa: F401
from .players.models import BlankedName, Player, SignOut  # noqa: F401
from .players.preferences import Block, Preferences  # noqa: F401
from .players.sites import HostSite  # noqa: F401
from .reviews.models import StoredReview  # noqa: F401
from .storage.models import (  # noqa: F401
    Counter,
    Lease,
    LogEntry,
    Outage,
    Participant,
    Pulse,
    SearchPhrase,
    SeatCode,
    SiteMatch,
    Table,
    Wait,
)
from .storage.scoring.models import Competitor, Standing  # noqa: F401
from .web.rate_limits import HourlyCount  # noqa: F401

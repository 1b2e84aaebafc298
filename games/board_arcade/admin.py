from django.contrib import admin

from .catalog.admin.categories import CategoryAdmin
from .catalog.models import Category, Listing
from .cups.admin import CupAdmin, EntrantAdmin
from .cups.models import Cup, Entrant
from .embedding.admin import EmbeddableListingAdmin, HostSiteAdmin
from .look.admin import LookAdmin
from .look.models import Look
from .operations.daily_counts import DailyCount
from .operations.dashboard import OperationsAdmin
from .operations.match_admin import MatchAdmin
from .players.sites import HostSite
from .standings.admin import CompetitorAdmin
from .storage.models import Table
from .storage.scoring.models import Competitor

admin.site.register(Listing, EmbeddableListingAdmin)
admin.site.register(Look, LookAdmin)
admin.site.register(HostSite, HostSiteAdmin)
admin.site.register(Category, CategoryAdmin)
admin.site.register(Table, MatchAdmin)
admin.site.register(DailyCount, OperationsAdmin)
admin.site.register(Competitor, CompetitorAdmin)
admin.site.register(Cup, CupAdmin)
admin.site.register(Entrant, EntrantAdmin)

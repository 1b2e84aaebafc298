from django.contrib import admin

from .catalog.admin import CategoryAdmin
from .embedding.admin import EmbeddableListingAdmin, HostSiteAdmin
from .models import Category, DailyCount, HostSite, Listing, Table
from .operations.dashboard import OperationsAdmin
from .operations.match_admin import MatchAdmin

admin.site.register(Listing, EmbeddableListingAdmin)
admin.site.register(HostSite, HostSiteAdmin)
admin.site.register(Category, CategoryAdmin)
admin.site.register(Table, MatchAdmin)
admin.site.register(DailyCount, OperationsAdmin)

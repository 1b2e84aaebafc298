from django.contrib import admin

from .catalog.admin import CategoryAdmin, OperationsAdmin
from .embedding.admin import EmbeddableListingAdmin, HostSiteAdmin
from .models import Category, DailyCount, HostSite, Listing, Table
from .tables.admin import MatchAdmin

admin.site.register(Listing, EmbeddableListingAdmin)
admin.site.register(HostSite, HostSiteAdmin)
admin.site.register(Category, CategoryAdmin)
admin.site.register(Table, MatchAdmin)
admin.site.register(DailyCount, OperationsAdmin)

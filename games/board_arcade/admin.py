from django.contrib import admin

from .embedding.admin import EmbeddableListingAdmin, HostSiteAdmin
from .models import HostSite, Listing

admin.site.register(Listing, EmbeddableListingAdmin)
admin.site.register(HostSite, HostSiteAdmin)

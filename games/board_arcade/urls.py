from django.urls import include, path

from .catalog import for_tables, urls as catalog
from .embedding import urls as embedding
from .standalone import urls as standalone
from .standalone.listings import standalone_url
from .tables import urls as tables

app_name = "board_arcade"
# A layer may not import those above it, so it is given what it needs from them here.
urlpatterns = [
    *catalog.patterns(standalone_url),
    *tables.patterns(catalog=for_tables),
    *embedding.urlpatterns,
    path("standalone/<slug:slug>/", include(standalone.urlpatterns)),
]

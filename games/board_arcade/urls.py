from django.urls import include, path

from .catalog import urls as catalog
from .embedding import urls as embedding
from .standalone import urls as standalone
from .tables import urls as tables

app_name = "board_arcade"
urlpatterns = [
    *catalog.urlpatterns,
    *tables.urlpatterns,
    *embedding.urlpatterns,
    path("standalone/<slug:slug>/", include(standalone.urlpatterns)),
]

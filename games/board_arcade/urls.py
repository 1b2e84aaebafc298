from django.urls import include, path

from .catalog import for_tables, urls as catalog
from .catalog.views import Links
from .cups import finding, views as cups
from .embedding import urls as embedding
from .hosting.api import views as hosting
from .look import urls as look
from .mail import stopping
from .reviews import urls as reviews
from .rivals import views as rivals
from .standalone import urls as standalone
from .standalone.listings import standalone_url
from .standings import urls as standings
from .tables import urls as tables

app_name = "board_arcade"
# A layer may not import those above it, so it is given what it needs from them here.
links = Links(standalone_url, standings.leaderboard_url, standings.own_page_url, finding.on_offer)
urlpatterns = [
    *catalog.patterns(links),
    *tables.patterns(catalog=for_tables),
    *reviews.patterns(catalog=for_tables),
    *standings.urlpatterns,
    *rivals.urlpatterns,
    *cups.urlpatterns,
    *stopping.urlpatterns,
    path("hosting/v1/", include(hosting.patterns(frame_url=embedding.frame_url))),
    *embedding.urlpatterns,
    path("look/", include(look.urlpatterns)),
    path("standalone/<slug:slug>/", include(standalone.urlpatterns)),
]

from django.urls import include, path, re_path

from board_arcade.catalog.lookup import follows_old_slugs
from board_arcade.tables.urls import TABLE

from . import feed, views
from .standalone import urls as standalone

urlpatterns = [
    path("embed/<slug:slug>/", follows_old_slugs(views.embed), name="embed"),
    path("embed/<slug:slug>/part/", follows_old_slugs(views.embed_part), name="embed-part"),
    path("embed.js", views.host_script, name="host-script"),
    path("host-sites/<slug:key>/enter/", views.enter, name="enter"),
    path("standalone/<slug:slug>/", include(standalone.urlpatterns)),
    path("catalog.json", feed.catalog_feed, name="feed"),
    re_path(TABLE + "result/$", views.result, name="result"),
]

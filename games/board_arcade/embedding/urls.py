from django.urls import path, re_path

from board_arcade.tables.urls import TABLE

from . import feed, views

urlpatterns = [
    path("embed/<slug:slug>/", views.embed, name="embed"),
    path("embed/<slug:slug>/part/", views.embed_part, name="embed-part"),
    path("embed.js", views.host_script, name="host-script"),
    path("host-sites/<slug:key>/enter/", views.enter, name="enter"),
    path("catalog.json", feed.catalog_feed, name="feed"),
    re_path(TABLE + "result/$", views.result, name="result"),
]

from django.urls import path

from board_arcade.catalog.by_slug import follows_old_slugs

from . import feed, views

urlpatterns = [
    path("embed/<slug:slug>/", follows_old_slugs(views.embed), name="embed"),
    path("embed/<slug:slug>/part/", follows_old_slugs(views.embed_part), name="embed-part"),
    path("embed.js", views.host_script, name="host-script"),
    path("host-sites/<slug:key>/enter/", views.enter, name="enter"),
    path("catalog.json", feed.catalog_feed, name="feed"),
]

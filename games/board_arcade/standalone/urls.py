from django.urls import path

from board_arcade.catalog.by_slug import follows_old_slugs

from . import views

urlpatterns = [
    # An icon on a home screen keeps the address that it was installed from.
    path("", follows_old_slugs(views.page), name="standalone-page"),
    path("guide/", follows_old_slugs(views.guide), name="standalone-guide"),
    path("data.json", views.data, name="standalone-data"),
    path("manifest.webmanifest", views.manifest, name="standalone-manifest"),
    path("worker.js", views.worker, name="standalone-worker"),
]

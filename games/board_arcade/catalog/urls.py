from django.urls import path

from . import views

urlpatterns = [
    path("", views.catalog, name="catalog"),
    path("games/<slug:slug>/", views.game, name="game"),
    path("games/<slug:slug>/guide/", views.guide, name="guide"),
    path("games/<slug:slug>/play/", views.play, name="play"),
    path("games/<slug:slug>/first-tap/", views.first_tap, name="first-tap"),
]

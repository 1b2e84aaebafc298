from django.urls import path, reverse

from board_arcade.catalog.by_slug import follows_old_slugs

from . import views
from .own_page import own_name, own_page

urlpatterns = [
    path("games/<slug:slug>/leaderboard/", follows_old_slugs(views.page), name="leaderboard"),
    path("games/<slug:slug>/leaderboard.json", views.feed, name="leaderboard-feed"),
    path("your-matches/", own_page, name="own-page"),
    path("your-matches/name/", own_name, name="own-name"),
]


def leaderboard_url(slug: str) -> str:
    return reverse("board_arcade:leaderboard", args=[slug])


def own_page_url() -> str:
    return reverse("board_arcade:own-page")

from django.urls import URLPattern, path

from board_arcade.web.access import bound

from . import views, waiting, your_games
from .by_slug import follows_old_slugs


def patterns(links: views.Links) -> list[URLPattern]:
    game = bound(views.game, links=links)
    return [
        path("", bound(views.catalog, links=links), name="catalog"),
        path("your-games/", your_games.your_games, name="your-games"),
        path("your-games/part/", your_games.part, name="your-games-part"),
        path("cards/waiting/", waiting.waiting, name="waiting"),
        path("games/<slug:slug>/", follows_old_slugs(game), name="game"),
        path("games/<slug:slug>/guide/", follows_old_slugs(views.guide), name="guide"),
        path("games/<slug:slug>/play/", follows_old_slugs(views.play), name="play"),
        path("games/<slug:slug>/first-tap/", follows_old_slugs(views.first_tap), name="first-tap"),
        path("covers/<uuid:key>/<slug:digest>.jpg", views.cover, name="cover"),
        path("sitemap.xml", views.sitemap, name="sitemap"),
    ]

from django.urls import path, reverse

from board_arcade.catalog.by_slug import follows_old_slugs

from . import parts, views

urlpatterns = [
    path("embed/<slug:slug>/", follows_old_slugs(views.embed), name="embed"),
    path("embed/<slug:slug>/part/", follows_old_slugs(parts.table), name="embed-part"),
    path(
        "embed/<slug:slug>/leaderboard/",
        follows_old_slugs(views.leaderboard),
        name="embed-leaderboard",
    ),
    path("embed/<slug:slug>/invite/part/", follows_old_slugs(parts.invited), name="invite-part"),
    path("embed/<slug:slug>/rooms/part/", follows_old_slugs(parts.rooms), name="rooms-part"),
    path("cards/part/", parts.cards, name="cards"),
    path("frame-words.json", views.frame_words, name="frame-words"),
    path("embed.js", views.host_script, name="host-script"),
    path("host-sites/<slug:key>/enter/", views.enter, name="enter"),
    path("catalog.json", views.catalog_feed, name="feed"),
]


def frame_url(slug: str, site: str, code: str) -> str:
    """The address of a frame that shows one table."""
    return reverse("board_arcade:embed", args=[slug], query={"host": site, "code": code})

from django.urls import path, re_path

from board_arcade.matches.codes import LENGTH

from . import actions, finished, hints, pages

TABLE = rf"^tables/(?P<code>[0-9A-Z]{{{LENGTH}}})/"

urlpatterns = [
    path("join/", pages.join_by_code, name="join"),
    path("tables/<str:code>/", pages.table_page, name="table"),
    re_path(TABLE + "part/$", pages.table_part, name="part"),
    re_path(TABLE + "guide/$", pages.table_guide, name="table-guide"),
    re_path(TABLE + "arcade-socket/$", pages.socket_unavailable, name="socket"),
    re_path(TABLE + "act/$", actions.act, name="act"),
    re_path(TABLE + "hint/$", hints.hint, name="hint"),
    re_path(TABLE + "record/$", finished.record, name="record"),
    re_path(TABLE + "proof/$", finished.proof, name="proof"),
    re_path(TABLE + "replay/$", finished.replay, name="replay"),
]

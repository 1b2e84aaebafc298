from django.urls import URLPattern, path, re_path

from board_arcade.matches.codes import LENGTH

from . import actions, finished, pages, signed_results
from .surroundings import Catalog

TABLE = rf"^tables/(?P<code>[0-9A-Z]{{{LENGTH}}})/"


def patterns(catalog: Catalog) -> list[URLPattern]:
    given = {"catalog": catalog}
    return [
        path("join/", pages.join_by_code, given, name="join"),
        path("tables/<str:code>/", pages.table_page, given, name="table"),
        re_path(TABLE + "part/$", pages.table_part, given, name="part"),
        re_path(TABLE + "guide/$", pages.table_guide, name="table-guide"),
        re_path(TABLE + "arcade-socket/$", pages.socket_unavailable, name="socket"),
        re_path(TABLE + "act/$", actions.act, given, name="act"),
        re_path(TABLE + "hint/$", actions.hint, given, name="hint"),
        re_path(TABLE + "record/$", finished.record, name="record"),
        re_path(TABLE + "proof/$", finished.proof, name="proof"),
        re_path(TABLE + "replay/$", finished.replay, name="replay"),
        re_path(TABLE + "result/$", signed_results.result, name="result"),
    ]

from django.urls import URLPattern, path, re_path

from board_arcade.matches.codes import LENGTH
from board_arcade.web.access import bound

from . import (
    actions,
    connection,
    finished,
    hints,
    other_device,
    pages,
    sharing,
    signed_results,
    steps,
    whole_log,
)
from .catalog_interface import Catalog

TABLE = rf"^tables/(?P<code>[0-9A-Z]{{{LENGTH}}})/"


def patterns(catalog: Catalog) -> list[URLPattern]:
    return [
        path("join/", bound(pages.join_by_code, catalog=catalog), name="join"),
        path("results/<str:token>/", bound(sharing.card, catalog=catalog), name="shared-result"),
        path(
            "results/<str:token>/podium.jpg",
            bound(sharing.picture, catalog=catalog),
            name="shared-picture",
        ),
        path("tables/<str:code>/", bound(pages.table_page, catalog=catalog), name="table"),
        re_path(TABLE + "part/$", bound(pages.table_part, catalog=catalog), name="part"),
        re_path(TABLE + "pass/$", connection.new_pass, name="pass"),
        re_path(TABLE + "guide/$", pages.table_guide, name="table-guide"),
        re_path(TABLE + "arcade-socket/$", pages.socket_unavailable, name="socket"),
        re_path(TABLE + "act/$", bound(actions.act, catalog=catalog), name="act"),
        re_path(TABLE + "hint/$", bound(hints.hint, catalog=catalog), name="hint"),
        re_path(
            TABLE + "seat-code/$", bound(other_device.seat_code, catalog=catalog), name="seat-code"
        ),
        re_path(TABLE + "steps/$", steps.steps, name="steps"),
        re_path(TABLE + "log/$", whole_log.whole_log, name="log"),
        re_path(TABLE + "record/$", finished.record, name="record"),
        re_path(TABLE + "transcript/$", finished.transcript, name="transcript"),
        re_path(TABLE + "proof/$", finished.proof, name="proof"),
        re_path(TABLE + "replay/$", bound(finished.replay, catalog=catalog), name="replay"),
        re_path(TABLE + "result/$", signed_results.result, name="result"),
    ]

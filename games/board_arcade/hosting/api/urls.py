from functools import partial

from django.urls import URLPattern, path

from . import views
from .access import endpoint


def patterns(frame_url: views.FrameUrl) -> list[URLPattern]:
    tables = endpoint(POST=partial(views.open_table, frame_url=frame_url))
    user = endpoint(GET=views.export_user, PATCH=views.change_user, DELETE=views.erase_user)
    return [
        path("tables/", tables, name="api-tables"),
        path("matches/", endpoint(GET=views.finished_matches), name="api-matches"),
        path("user/", user, name="api-user"),
        path("openapi.json", views.description, name="api-description"),
    ]

from django.urls import URLPattern, re_path

from board_arcade.tables.catalog_interface import Catalog
from board_arcade.tables.urls import TABLE
from board_arcade.web.access import bound

from . import views


def patterns(catalog: Catalog) -> list[URLPattern]:
    return [re_path(TABLE + "review/$", bound(views.review, catalog=catalog), name="review")]

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from board_arcade.catalog.playing import solo_table
from board_arcade.catalog.views import public_listing
from board_arcade.tables.views.lookup import personal


@personal
@require_safe
@xframe_options_sameorigin
def embed(request: HttpRequest, slug: str) -> HttpResponse:
    context = {"table": solo_table(request, public_listing(slug))}
    return render(request, "board_arcade/embedding/frame.html", context)

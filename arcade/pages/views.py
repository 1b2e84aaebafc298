import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from board_arcade.web.markdown import render_markdown

from .models import Page

ADDRESS = re.compile(r"(/[\w-][\w.-]*)+/")


def page_at(request: HttpRequest) -> HttpResponse | None:
    """The page at the request's address, in the reader's language if it has that one."""
    address = request.path_info.lower().removesuffix("/") + "/"
    if request.method not in ("GET", "HEAD") or not ADDRESS.fullmatch(address):
        return None
    if (page := Page.objects.filter(url=address, sites=settings.SITE_ID).first()) is None:
        return None
    if address != request.path_info:
        return redirect(page)
    version = page.translations.filter(language=get_language()).first() or page
    context = {"title": version.title, "text": render_markdown(version.content)}
    return render(request, "flatpages/page.html", context)

from uuid import uuid4

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache

from tests.support.servers import ROOT
from tests.support.site import urls

LIBRARIES = {
    "htmx2": "htmx2/dist/htmx.min.js",
    "htmx4": "htmx.org/dist/htmx.min.js",
    "turbo": "@hotwired/turbo/dist/turbo.es2017-umd.js",
}


def page(request, name, **context):
    """Two pages with one stamp are one rendering."""
    return render(request, f"{name}.html", {"stamp": uuid4().hex, **context})


def library(request, name):
    code = (ROOT / "node_modules" / LIBRARIES[name]).read_bytes()
    return HttpResponse(code, content_type="text/javascript")


urlpatterns = [
    path("cached/<name>/", page),
    path("fresh/<name>/", never_cache(page)),
    path("with/<library>/<slug>/", page, {"name": "boosted"}),
    path("libraries/<name>.js", library),
    *urls.urlpatterns,
]

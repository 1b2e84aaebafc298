from django.db import connection
from django.http import HttpResponse
from django.urls import path

from tests.support.site import urls

from . import games


def set_pool(request):
    if "timeout" in request.POST:
        connection.pool.timeout = float(request.POST["timeout"])
    if "replace_broken" in request.POST:
        connection.pool.check()
    return HttpResponse(status=204)


def plan_failure(request):
    """Says how this worker's next bot is to fail, if at all."""
    games.planned[:] = request.POST["failure"].split()
    return HttpResponse(status=204)


urlpatterns = [path("test-pool/", set_pool), path("test-bots/", plan_failure), *urls.urlpatterns]
handler400, handler500 = urls.handler400, urls.handler500

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def example(request: HttpRequest) -> HttpResponse:
    # A tag hides an outage from the page around it, but this page has nothing else to show.
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return render(request, "example.html")

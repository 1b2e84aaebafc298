"""Does for Django 5.2 what Django 6's own middleware does."""

from django.conf import settings


def policy(get_response):
    header = "; ".join(" ".join([name, *sources]) for name, sources in settings.SECURE_CSP.items())

    def middleware(request):
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", header)
        return response

    return middleware

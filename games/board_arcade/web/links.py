from urllib.parse import urljoin

from django.http import HttpRequest

from board_arcade.conf import settings


def absolute_url(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(urljoin(settings.PUBLIC_URL, path))

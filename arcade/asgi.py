import os
from wsgiref.headers import Headers

from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from board_arcade.asgi import with_arcade

os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"{__package__}.settings")


def forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


# Static files are answered first, so that they neither queue nor pass through Django.
application = ServeStaticASGI(
    with_arcade(get_asgi_application(), queue_requests=True),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    add_headers_function=forbid_sniffing,
)

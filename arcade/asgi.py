import os
from wsgiref.headers import Headers

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from board_arcade.asgi import with_arcade

from .threads import LastingThreadsHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"{__package__}.settings")
django.setup(set_prefix=False)


def forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"


# Static files are answered first, so that they neither queue nor pass through Django.
application = ServeStaticASGI(
    with_arcade(LastingThreadsHandler(), queue_requests=True),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    add_headers_function=forbid_sniffing,
)

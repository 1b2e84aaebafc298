import os

from django.core.asgi import get_asgi_application

from board_arcade.asgi import with_arcade

from .static_files import StaticFirst

os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"{__package__}.settings")

application = StaticFirst(with_arcade(get_asgi_application(), queue_requests=True))

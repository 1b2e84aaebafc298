import os

import django

from board_arcade.asgi import with_arcade

from .entrance import Entrance
from .threads import LastingThreadsHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", f"{__package__}.settings")
django.setup()

# Static files are answered first, so that they neither queue nor pass through Django.
application = Entrance(with_arcade(LastingThreadsHandler(), queue_requests=True))

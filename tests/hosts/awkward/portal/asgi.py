import os

from django.core.asgi import get_asgi_application

from board_arcade.asgi import with_arcade

os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"

application = with_arcade(get_asgi_application())

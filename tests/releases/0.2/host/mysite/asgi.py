import os

from django.core.asgi import get_asgi_application

from board_arcade.asgi import with_arcade

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mysite.settings")

application = with_arcade(get_asgi_application())

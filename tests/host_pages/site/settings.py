from pathlib import Path

from tests.support.site.settings import *  # noqa: F403
from tests.support.site.settings import MIDDLEWARE, TEMPLATES

ROOT_URLCONF = "tests.host_pages.site.urls"
MIDDLEWARE = [
    *MIDDLEWARE[:1],
    "django.middleware.cache.UpdateCacheMiddleware",
    *MIDDLEWARE[1:],
    "django.middleware.cache.FetchFromCacheMiddleware",
]
CACHE_MIDDLEWARE_SECONDS = 3600
TEMPLATES[0]["DIRS"].insert(0, Path(__file__).with_name("templates"))

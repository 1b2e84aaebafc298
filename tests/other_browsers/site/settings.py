import os

from tests.support.site.settings import *  # noqa: F403
from tests.support.site.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, "tests.other_browsers.site.middleware.add_spy"]

if os.environ.get("ARCADE_TESTS_NO_CACHE"):
    SERVESTATIC_MAX_AGE = 0

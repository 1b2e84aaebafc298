from arcade.settings import *  # noqa: F403
from arcade.settings import BOARD_ARCADE
from board_arcade import timing
from board_arcade.conf import BUILT_IN_GAMES

ROOT_URLCONF = "tests.support.site.urls"
BOARD_ARCADE["GAMES"] = [
    *BUILT_IN_GAMES,
    "tests.support.stones.Stones",
    "tests.support.flips.Flips",
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# A worker sleeps through these, so they have to be short before any test asks for more.
timing.HEARTBEAT = 1
timing.SWEEP = 0.25
# A server that an earlier test killed counts as trouble, which must not hold up a later test.
timing.PUT_OFF = 0


# Pages are used for test after test, and should not keep asking about the same files.
SERVESTATIC_MAX_AGE = 3600

"""A new Django project's settings, followed by what the manual of release 0.2 adds."""

from pathlib import Path

BASE_DIR = Path(__file__).resolve().parent.parent
SECRET_KEY = "a-key-that-only-this-example-host-uses"
ALLOWED_HOSTS = ["localhost"]
INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "cup",
    "scores",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "mysite.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "mysite/templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": BASE_DIR / "db.sqlite3"}}
STATIC_URL = "static/"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# django-host.md
INSTALLED_APPS = ["daphne", *INSTALLED_APPS, "board_arcade"]
ASGI_APPLICATION = "mysite.asgi.application"

# new-game.md
INSTALLED_APPS = [*INSTALLED_APPS, "pig"]
BOARD_ARCADE = {
    "GAMES": [
        "board_arcade.snakes.game.Snakes",
        "board_arcade.ludo.game.Ludo",
        "pig.game.Pig",
    ],
}
BOARD_ARCADE["GAMES"] += [
    "board_arcade.backgammon.game.Backgammon",
    "board_arcade.four.game.FourInARow",
    "mysite.games.Split",
]

# settings.md: every other key
BOARD_ARCADE |= {
    "BOT_DELAY": 0.5,
    "LIST_ROOMS": True,
    "STANDALONE": True,
    "KEEP_MATCHES_DAYS": 30,
    "TABLES_PER_HOUR": 100,
    "PROXIES": 0,
    "PUBLIC_URL": "https://games.example.com",
    "REQUIRE_SIGN_IN": True,
    "PLAYER_NAME": "mysite.hooks.player_name",
    "MAY_PLAY": "mysite.hooks.may_play",
    "HARMLESS_MIDDLEWARE": ["django.middleware.common.CommonMiddleware"],
}

from pathlib import Path

import django

BASE_DIR = Path(__file__).resolve().parents[1]
SECRET_KEY = "only for tests"
ALLOWED_HOSTS = ["127.0.0.1"]
ROOT_URLCONF = "portal.urls"
ASGI_APPLICATION = "portal.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"

INSTALLED_APPS = [
    "daphne",
    "portal",
    "games",
    "arcade",
    "sprint",
    "board_arcade",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
HAS_CSP = django.VERSION >= (6,)
MIDDLEWARE = [
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware" if HAS_CSP else "portal.csp.policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.csp"] * HAS_CSP},
    }
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": BASE_DIR / "portal.sqlite3",
        "ATOMIC_REQUESTS": True,
    }
}

AUTH_USER_MODEL = "portal.Member"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
LOGIN_URL = "/door/"
CSRF_COOKIE_HTTPONLY = True

STATIC_URL = "/assets/"
STATIC_ROOT = BASE_DIR / "assets"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"},
}

SECURE_CSP = {
    "default-src": ["'none'"],
    "base-uri": ["'none'"],
    "frame-ancestors": ["'none'"],
    **{f"{kind}-src": ["'self'"] for kind in ("script", "style", "img", "connect", "media")},
    "form-action": ["'self'"],
}
if HAS_CSP:
    from django.utils.csp import CSP

    SECURE_CSP["script-src"] = [CSP.NONCE, CSP.STRICT_DYNAMIC]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}

BOARD_ARCADE = {
    "BOT_DELAY": 0,
    "GAMES": [
        "board_arcade.snakes.game.Snakes",
        "board_arcade.ludo.game.Ludo",
        "sprint.game.Sprint",
    ],
}

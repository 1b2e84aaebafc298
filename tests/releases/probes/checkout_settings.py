"""The host's settings, plus the two folders that a wheel carries inside the app."""

from pathlib import Path

from mysite.settings import *  # noqa: F403
from mysite.settings import TEMPLATES

ROOT = Path(__file__).resolve().parents[3]
TEMPLATES[0]["DIRS"].append(ROOT / "templates")
STATICFILES_DIRS = [ROOT / "static"]

"""Extracts the marked strings, merges them into each language's catalog and compiles it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "games/board_arcade/locale"
SOURCES = ("games", "templates", "arcade")
TOOLS = ("xgettext", "msguniq", "msgmerge", "msgattrib", "msgfmt")
NO_GETTEXT = "GNU gettext is needed: `apt-get install gettext` or `brew install gettext`."


def has_gettext() -> bool:
    return all(map(shutil.which, TOOLS))


def extract(folder: Path) -> Path:
    """Works on a copy in `folder`, because makemessages writes files beside those it reads."""
    for name in SOURCES:
        skipped = shutil.ignore_patterns("locale", "__pycache__")
        shutil.copytree(ROOT / name, folder / name, ignore=skipped)
    (folder / "locale").mkdir()
    environment = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-P", "-m", "django", "makemessages", "--locale=en", "--keep-pot"]
    subprocess.run([*command, "--no-location", "-v0"], cwd=folder, env=environment, check=True)
    template = folder / "locale/django.pot"
    # The date would change every catalog on every run.
    lines = template.read_text("utf-8").splitlines(keepends=True)
    template.write_text("".join(x for x in lines if "POT-Creation-Date" not in x), "utf-8")
    return template


def main() -> None:
    if not has_gettext():
        sys.exit(NO_GETTEXT)
    with tempfile.TemporaryDirectory() as folder:
        template = extract(Path(folder))
        for po in sorted(LOCALE.glob("*/LC_MESSAGES/django.po")):
            for command in (
                ["msgmerge", "--quiet", "--previous", "-o", po, po, template],
                ["msgattrib", "--no-obsolete", "--no-location", "-o", po, po],
                ["msgfmt", "--check-format", "--statistics", "-o", po.with_suffix(".mo"), po],
            ):
                subprocess.run(command, check=True)


if __name__ == "__main__":
    main()

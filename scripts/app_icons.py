"""Makes a standalone game's PNG icons from the icon.svg in a folder.

    .venv/bin/python scripts/app_icons.py static/board_arcade/snakes/app

The SVG has a rounded rectangle with the id "ground", and a group with the id "motif" on it.
"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

# Apple and Android cut their own outline, and Android may keep only a circle of 80%.
SQUARE = "#ground { rx: 0 }"
INSET = "#motif { transform: scale(0.78); transform-origin: center }"
ICONS = (
    ("icon", 192, ""),
    ("icon", 512, ""),
    ("maskable", 512, SQUARE + INSET),
    ("apple", 180, SQUARE),
)


def main(folder: Path) -> None:
    svg = (folder / "icon.svg").read_text()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, size, style in ICONS:
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<style>svg {{ position: fixed; inset: 0 }} {style}</style>{svg}")
            picture = Image.open(io.BytesIO(page.screenshot(omit_background=True)))
            # A palette makes flat artwork several times smaller.
            picture.quantize(64).save(folder / f"{name}-{size}.png", optimize=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Makes the README's pictures again, from seeded matches on a server of its own."""

import io
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Page, sync_playwright

from tests.support.scratch import set_up_scratch_site

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
PHONE, DESKTOP = (390, 760), (1280, 800)
BEZEL, GAP, CORNER = 10, 28, 30


def has_bond(match: Any) -> bool:
    return any(
        match.setup.presenter.wording.bonds(*own) for own in enumerate(match.position.pieces)
    )


def can_capture(match: Any) -> bool:
    position = match.position
    is_choosing = position.turn == 0 and len(position.moves) > 1
    victims = (match.setup.rules.victims(position.occupants, move) for move in position.moves)
    return is_choosing and match.actions > 100 and any(victims)


def follows_a_climb(match: Any) -> bool:
    is_due = match.position.turn == 0 and match.actions > 20 and not match.position.winners
    return is_due and match.last_play.events[-1].kind == "climb"


def is_won(match: Any) -> bool:
    return 0 in match.position.winners


def is_choosing_after(actions: int) -> Callable[[Any], bool]:
    return lambda match: (
        match.actions > actions and match.position.turn == 0 and len(match.offered) in range(4, 12)
    )


def can_keep_dice(match: Any) -> bool:
    position = match.position
    return match.actions > 40 and (position.turn, position.throws) == (0, 2) and position.is_thrown


def has_a_long_line(match: Any) -> bool:
    is_choosing = not match.ending and match.position.turn == 0 and len(match.offered) > 1
    return is_choosing and len(match.position.line) > 11


def open_page(
    browser: Browser, url: str, size: tuple[int, int], scheme: Any = "light", guest: Any = None
) -> Page:
    page = browser.new_page(
        viewport={"width": size[0], "height": size[1]}, color_scheme=scheme, reduced_motion="reduce"
    )
    if guest:
        page.context.add_cookies([{**guest.cookie, "domain": "127.0.0.1", "path": "/"}])
    page.goto(url)
    return page


def open_match(
    browser: Browser,
    server: Any,
    slug: str,
    until: Callable[[Any], bool],
    size: tuple[int, int] = PHONE,
    scheme: Any = "light",
) -> Page:
    from tests.support.playing import table_url
    from tests.support.staging import Guest, stage

    guest = Guest()
    match = stage(slug, [guest], until=until)
    page = open_page(browser, table_url(server, match), size, scheme, guest)
    page.wait_for_selector(".ba-result" if match.ending else "[data-connection=socket]")
    return page


def shoot(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def from_catalog_to_review(browser: Browser, server: Any) -> Iterator[Image.Image]:
    yield shoot(open_page(browser, server.url, PHONE))
    page = open_match(browser, server, "ludo", is_won, scheme="dark")
    yield shoot(page)
    page.get_by_role("link", name="Review").click()
    page.wait_for_selector("[data-graph]")
    page.emulate_media(color_scheme="light")
    yield shoot(page)
    page.locator("[data-turning-point]").last.click()
    page.wait_for_selector("[data-replay]:not([data-after='0'])")
    page.emulate_media(color_scheme="dark")
    yield shoot(page)
    page.locator("[data-choice]").first.evaluate("node => node.closest('section').scrollIntoView()")
    page.emulate_media(color_scheme="light")
    yield shoot(page)


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = (side + 2 * BEZEL for side in PHONE)
    sheet = Image.new("RGB", (len(screens) * (width + GAP) + GAP, height + 2 * GAP), "#4634b8")
    mask = Image.new("L", PHONE)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *PHONE), CORNER - BEZEL, fill=255)
    for index, screen in enumerate(screens):
        left = GAP + index * (width + GAP)
        ImageDraw.Draw(sheet).rounded_rectangle(
            (left, GAP, left + width, GAP + height), CORNER, fill="#0d0f18"
        )
        sheet.paste(screen, (left + BEZEL, GAP + BEZEL), mask)
    return sheet


def save(picture: Image.Image, name: str) -> None:
    IMAGES.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )
    print(IMAGES / name)


def main() -> None:
    # Playwright keeps an event loop on this thread, which Django takes for asynchronous code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    set_up_scratch_site()
    from django.test.utils import setup_databases

    from tests.support.chromium import launch_options
    from tests.support.servers import arcade_server

    setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    with arcade_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(playwright, shutil.which("chromium")))

        def busy(match: Any) -> bool:
            return can_capture(match) and has_bond(match)

        phones = [
            open_match(browser, server, "snakes-and-ladders", follows_a_climb),
            open_match(browser, server, "ludo", busy, scheme="dark"),
            open_match(browser, server, "parchis", busy),
            open_match(browser, server, "backgammon", is_choosing_after(8), scheme="dark"),
            open_match(browser, server, "four-in-a-row", is_choosing_after(15)),
            open_match(browser, server, "five-dice", can_keep_dice, scheme="dark"),
            open_match(browser, server, "dominoes", has_a_long_line),
        ]
        save(side_by_side([*map(shoot, phones)]), "phones.png")
        save(shoot(open_match(browser, server, "ludo", busy, DESKTOP)), "desktop.png")
        save(side_by_side([*from_catalog_to_review(browser, server)]), "review.png")


if __name__ == "__main__":
    main()

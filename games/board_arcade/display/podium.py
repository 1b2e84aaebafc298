"""The picture in a shared result's link preview: the game's art, and a podium.

It has no words and no names, so it suits every language and may be kept by anyone.
"""

import math
from collections.abc import Sequence
from io import BytesIO
from random import Random
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont, ImageOps

SIZE = WIDTH, HEIGHT = 1200, 630
# Pillow draws jagged edges, so shapes are drawn at this many times their size and then reduced.
FINE = 2

# As in theme.css.
SIDES = {
    "red": "#d92f36",
    "green": "#17854a",
    "yellow": "#f7c122",
    "blue": "#2266d6",
    "teal": "#0b8080",
    "orange": "#f5921b",
    "purple": "#7c3fc4",
    "sky": "#6cd0f5",
    "plum": "#5f1b69",
    "white": "#fffaf0",
}
INK, PAPER, ACCENT = "#23283b", "#fffaf0", "#4634b8"
GOLD, PALE_GOLD, STONE, PALE_STONE = "#f7c122", "#ffe58a", "#d9d6ea", "#f4f2fc"

CARD = (540, 372)
CARD_CORNER = (16, 100)
PODIUM_WIDTH = 540
WIDEST_STEP = 200
STEP_HEIGHTS = (290, 215, 160, 118)

Point = tuple[float, float]


class Finisher(NamedTuple):
    place: int
    colour: str
    shape: str
    letter: str = ""
    is_sharer: bool = False


class Step(NamedTuple):
    """Where a finisher stands."""

    finisher: Finisher
    middle: float
    top: float
    width: float

    @property
    def radius(self) -> float:
        return min(self.width * 0.45, 84) * (1 if self.finisher.is_sharer else 0.74)

    @property
    def centre(self) -> Point:
        return self.middle, self.top - self.radius * (1.16 if self.finisher.is_sharer else 1.12)


def draw_podium(finishers: Sequence[Finisher], art: Image.Image | None) -> bytes:
    """The picture as a JPEG. Without `art` the podium stands in the middle."""
    steps = _steps(finishers, middle=WIDTH - PODIUM_WIDTH / 2 - 40 if art else WIDTH / 2)
    hero = min(steps, key=lambda step: (not step.finisher.is_sharer, step.finisher.place))
    picture = _backdrop(art)
    pen = Pen(picture)
    _rays(pen, hero.centre)
    is_draw = all(each.place == 1 for each in finishers)
    _confetti(pen, steps, is_party=hero.finisher.place == 1 and not is_draw)
    for step in sorted(steps, key=lambda step: step.finisher.is_sharer):
        has_won = step.finisher.place == 1 and not is_draw
        _block(pen, step, is_lit=has_won)
        _token(pen, step, is_crowned=has_won)
    picture = picture.reduce(FINE)
    if art:
        _lay_card(picture, art)
    jpeg = BytesIO()
    picture.save(jpeg, "JPEG", quality=86, subsampling=0)
    return jpeg.getvalue()


class Pen:
    """Draws in the finished picture's pixels on a finer one."""

    def __init__(self, picture: Image.Image) -> None:
        self.draw = ImageDraw.Draw(picture, "RGBA")

    def polygon(self, points: Sequence[Point], fill: str, swell: float = 0) -> None:
        """`swell` grows the shape all round, which rounds its corners."""
        fine = [(x * FINE, y * FINE) for x, y in points]
        self.draw.polygon(fine, fill)
        if swell:
            self.draw.line([*fine, fine[0]], fill, round(2 * swell * FINE))
            for point in points:
                self.circle(point, swell, fill)

    def circle(self, centre: Point, radius: float, fill: str) -> None:
        self.draw.circle((centre[0] * FINE, centre[1] * FINE), radius * FINE, fill)

    def box(self, corners: tuple[float, float, float, float], radius: float, fill: str) -> None:
        self.draw.rounded_rectangle([each * FINE for each in corners], radius * FINE, fill)

    def sign(self, centre: Point, text: str, size: float, fill: str) -> None:
        at, font = (centre[0] * FINE, centre[1] * FINE), ImageFont.load_default(size * FINE)
        # Pillow's font has one weight, and an outline makes it bold.
        self.draw.text(at, text, fill, font, "mm", stroke_width=round(size * FINE / 26))


def _steps(finishers: Sequence[Finisher], middle: float) -> list[Step]:
    """The best in the middle, and the others to either side by turns."""
    ranked = sorted(finishers, key=lambda each: (each.place, not each.is_sharer))
    row = [*ranked[1::2][::-1], *ranked[::2]]
    width = min(WIDEST_STEP, PODIUM_WIDTH / len(row))
    first = middle - width * (len(row) - 1) / 2
    return [
        Step(each, first + n * width, HEIGHT - STEP_HEIGHTS[: each.place][-1], width)
        for n, each in enumerate(row)
    ]


def _backdrop(art: Image.Image | None) -> Image.Image:
    """The colour of the art's upper corner, darkened so that every piece stands out on it."""
    tint = Image.new("RGB", (1, 1), ACCENT)
    if art:
        tint = art.resize((1, 1), Image.Resampling.BOX, (0, 0, art.width / 6, art.height / 6))
    size = (1, HEIGHT * FINE)
    darkness = Image.linear_gradient("L").resize(size).point(lambda y: 20 + y * 0.6)
    column = Image.composite(Image.new("RGB", size, "#14102e"), tint.resize(size), darkness)
    return column.resize((WIDTH * FINE, HEIGHT * FINE), Image.Resampling.NEAREST)


def _around(centre: Point, radius: float, degrees: float) -> Point:
    angle = math.radians(degrees)
    return centre[0] + radius * math.sin(angle), centre[1] - radius * math.cos(angle)


def _rays(pen: Pen, centre: Point) -> None:
    for degrees in range(-6, 354, 24):
        ends = [_around(centre, WIDTH * 1.2, degrees + turn) for turn in (0, 12)]
        pen.polygon([centre, *ends], "#ffffff14")
    for radius in (210, 165, 125):
        pen.circle(centre, radius, "#ffffff12")


def _confetti(pen: Pen, steps: Sequence[Step], is_party: bool) -> None:
    """Sparkles, with confetti for a win. Each keeps clear of the pieces and of the others."""
    chance, taken = Random(7), [(step.centre, step.radius * 1.9) for step in steps]
    colours = (GOLD, "#ff7d76", PAPER, "#6fe0b0", "#8fc1ff")
    for n in range(90 if is_party else 30):
        at = chance.uniform(20, WIDTH - 20), chance.uniform(20, HEIGHT * 0.7)
        if any(math.dist(at, other) < room for other, room in taken):
            continue
        taken.append((at, 64))
        if is_party and n % 4:
            tilt = chance.uniform(0, 180)
            corners = [_around(at, 11, tilt + turn) for turn in (-25, 25, 155, 205)]
            pen.polygon(corners, chance.choice(colours))
        else:
            size = chance.uniform(10, 22)
            tips = [_around(at, size * (0.28 if k % 2 else 1), k * 45) for k in range(8)]
            pen.polygon(tips, PALE_GOLD)


def _block(pen: Pen, step: Step, is_lit: bool) -> None:
    left, right = step.middle - step.width / 2 + 3, step.middle + step.width / 2 - 3
    pen.box((left + 6, step.top + 8, right + 8, HEIGHT + 30), 16, "#00000038")
    pen.box((left, step.top, right, HEIGHT + 30), 16, PALE_GOLD if is_lit else PALE_STONE)
    pen.box((left, step.top + 20, right, HEIGHT + 30), 0, GOLD if is_lit else STONE)
    room = HEIGHT - step.top - 20
    size = min(step.width * (1 if is_lit else 0.62), room * 0.85, 170)
    middle = step.top + 20 + min(room / 2, size * 0.75)
    pen.sign((step.middle, middle), str(step.finisher.place), size, INK if is_lit else "#5b6075")


def _token(pen: Pen, step: Step, is_crowned: bool) -> None:
    finisher, centre, radius = step.finisher, step.centre, step.radius
    fill = _paint(finisher.colour)
    if is_crowned:
        _crown(pen, (centre[0], centre[1] - radius * 1.28), radius * 0.62)
    if finisher.is_sharer:
        _shape(pen, finisher.shape, centre, radius * 1.17, GOLD)
    for scale, colour in ((1.08, PAPER), (1, INK), (0.93, fill)):
        _shape(pen, finisher.shape, centre, radius * scale, colour)
    is_light = ImageColor.getcolor(fill, "L") > 150  # type: ignore[operator]
    if finisher.letter.isascii() and finisher.letter.isalnum() and len(finisher.letter) == 1:
        pen.sign(centre, finisher.letter, radius * 1.1, INK if is_light else PAPER)
    else:
        _shape(pen, finisher.shape, centre, radius * 0.6, "#d8c49a" if fill == PAPER else PAPER)
        _shape(pen, finisher.shape, centre, radius * 0.5, fill)


def _paint(colour: str) -> str:
    """A host's own colour is known only to its stylesheet, so its name has to do."""
    if colour in SIDES:
        return SIDES[colour]
    return colour if colour in ImageColor.colormap else Random(colour).choice([*SIDES.values()])


def _shape(pen: Pen, shape: str, centre: Point, radius: float, fill: str) -> None:
    """One of the shapes in table/token.html."""
    corners = {
        "square": (4, 45, 0.82),
        "diamond": (4, 0, 0.74),
        "hexagon": (6, 0, 0.72),
        "triangle": (3, 0, 0.85),
    }
    if shape == "cross":
        for turn in (0, 90):
            bar = [_around(centre, radius * 0.85, turn + angle) for angle in (-20, 20, 160, 200)]
            pen.polygon(bar, fill, swell=radius * 0.2)
        return
    if shape not in corners:
        pen.circle(centre, radius, fill)
        return
    count, turn, reach = corners[shape]
    points = [_around(centre, radius * reach, turn + n * 360 / count) for n in range(count)]
    pen.polygon(points, fill, swell=radius * 0.32)


def _crown(pen: Pen, base: Point, size: float) -> None:
    outline = ((-0.8, 0), (-1, -1), (-0.45, -0.55), (0, -1.25), (0.45, -0.55), (1, -1), (0.8, 0))
    points = [(base[0] + x * size, base[1] + y * size) for x, y in outline]
    pen.polygon(points, GOLD, swell=size * 0.07)
    for tip in points[1::2]:
        pen.circle(tip, size * 0.16, PALE_GOLD)


def _lay_card(picture: Image.Image, art: Image.Image) -> None:
    """Lays the art on the picture like a tilted photograph."""
    border, margin = 10, 24
    size = (CARD[0] + 2 * margin, CARD[1] + 2 * margin)
    card = Image.new("RGB", size, PAPER)
    inner = (CARD[0] - 2 * border, CARD[1] - 2 * border)
    photograph = ImageOps.fit(art, inner, Image.Resampling.BICUBIC)
    card.paste(photograph, (margin + border, margin + border), _rounded(inner, 20))
    mask = ImageOps.expand(_rounded(CARD, 28), margin)
    card, mask = (each.rotate(5, Image.Resampling.BICUBIC) for each in (card, mask))
    shadow = mask.point(lambda value: value // 2).filter(ImageFilter.BoxBlur(8))
    picture.paste("#0b081c", (CARD_CORNER[0] + 4, CARD_CORNER[1] + 14), shadow)
    picture.paste(card, CARD_CORNER, mask)


def _rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (size[0] * FINE, size[1] * FINE))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * FINE, 255)
    return mask.reduce(FINE)

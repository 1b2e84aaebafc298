"""Works out a whole, readable set of colours from the few that an owner chooses."""

import re
from collections.abc import Iterable, Mapping
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache
from typing import NamedTuple

# What WCAG 2.2 AA asks of ordinary text.
LEAST_CONTRAST = 4.5
BLACK, WHITE = "#000000", "#ffffff"
SCHEMES = ("light", "dark")
CHOSEN = ("page", "surface", "text", "accent")
STORED_COLOUR = re.compile("#[0-9a-f]{6}")


class Colours(NamedTuple):
    """The colours of one scheme as "#rrggbb". Each is a variable of theme.css."""

    page: str
    surface: str
    text: str
    accent: str
    on_accent: str
    muted: str
    line: str
    danger: str


class Palette(NamedTuple):
    light: Colours
    dark: Colours

    def packed(self) -> str:
        """All its digits in a row, for a stylesheet's address."""
        return "".join([*self.light, *self.dark]).replace("#", "")

    @classmethod
    def unpacked(cls, digits: str) -> "Palette":
        colours = [f"#{digits[at : at + 6]}" for at in range(0, len(digits), 6)]
        count = len(Colours._fields)
        return cls(Colours(*colours[:count]), Colours(*colours[count:]))

    def by_field(self) -> dict[str, str]:
        """Every colour, by a name such as `light_page`."""
        return {
            f"{scheme}_{name}": colour
            for scheme, colours in self._asdict().items()
            for name, colour in colours._asdict().items()
        }

    def changed(self, chosen: Mapping[str, str]) -> "Palette":
        """This palette with colours such as `light_page` replaced, and the rest made to fit."""
        return _changed(self, frozenset(chosen.items())) if chosen else self


# The same as in theme.css.
OUR_PALETTE = Palette(
    Colours("#f7f1e5", "#fffdf8", "#23283b", "#4634b8", WHITE, "#5b6075", "#ddd3bf", "#b3261e"),
    Colours("#161a26", "#222839", "#f3eee3", "#b3a8ff", "#191338", "#b2b7ca", "#3b435c", "#ffb4ab"),
)


@lru_cache(maxsize=256)
def _changed(base: Palette, pairs: frozenset[tuple[str, str]]) -> Palette:
    # The admin and loaddata refuse anything else, but a host's own code could store it.
    chosen = {name: colour for name, colour in pairs if STORED_COLOUR.fullmatch(colour)}
    # A brand has one accent, so either scheme borrows the other's before it inherits one.
    accent = chosen.get("light_accent") or chosen.get("dark_accent")
    schemes = []
    for scheme, inherited in zip(SCHEMES, base, strict=True):
        own = {name: colour for name in CHOSEN if (colour := chosen.get(f"{scheme}_{name}"))}
        # A dark page takes its text from a dark scheme, even if it was chosen for the light one.
        ink = _ink_for(own.get("page", inherited.page))
        alike = next(x for x in (inherited, *base, *OUR_PALETTE) if _ink_for(x.page) == ink)
        schemes.append(_fitted(alike._replace(accent=accent or inherited.accent), own))
    return Palette(*schemes)


def _fitted(inherited: Colours, chosen: dict[str, str]) -> Colours:
    wanted = inherited._replace(**chosen)
    page, ink = wanted.page, _ink_for(wanted.page)
    if "page" in chosen and "surface" not in chosen:
        wanted = wanted._replace(surface=_mixed(page, WHITE, 0.7 if ink == BLACK else 0.06))
    # Some text has to be readable on both backgrounds.
    surface = nearest_readable(wanted.surface, [ink])
    backgrounds = [page, surface]
    text = nearest_readable(wanted.text, backgrounds)
    accent = nearest_readable(wanted.accent, backgrounds)
    return Colours(
        page=page,
        surface=surface,
        text=text,
        accent=accent,
        on_accent=_ink_for(accent),
        muted=nearest_readable(_mixed(text, page, 0.28), backgrounds),
        line=_mixed(page, text, 0.17),
        danger=nearest_readable(wanted.danger, backgrounds),
    )


def nearest_readable(colour: str, others: list[str]) -> str:
    """`colour`, made lighter or darker by the least that sets it off from all the others."""
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))
    levels = sorted((step / 510 for step in range(511)), key=lambda level: abs(level - lightness))
    shades = (_written(hls_to_rgb(hue, level, saturation)) for level in levels)
    return next(x for x in shades if all(contrast(x, other) >= LEAST_CONTRAST for other in others))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in _channels(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _ink_for(background: str) -> str:
    """Black or white. One of them can be read on any colour."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, background))


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return _written(own + (added - own) * share for own, added in pairs)


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour[1:])]


def _written(channels: Iterable[float]) -> str:
    return "#" + bytes(round(part * 255) for part in channels).hex()

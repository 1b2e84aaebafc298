import re
from colorsys import rgb_to_hls

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings, strategies as st

from board_arcade.look.colour_form import LABELS, ColourField
from board_arcade.look.colours import OUR_PALETTE, Palette, contrast, nearest_readable
from tests.support.servers import ROOT

any_colour = st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}")
choices = st.dictionaries(st.sampled_from(list(LABELS)), any_colour)


def least_contrast(colours):
    inks = (colours.text, colours.muted, colours.accent, colours.danger)
    pairs = [(ink, ground) for ink in inks for ground in (colours.page, colours.surface)]
    return min(contrast(*pair) for pair in [*pairs, (colours.on_accent, colours.accent)])


@pytest.mark.parametrize(
    ("one", "other", "ratio"),
    [("#000000", "#ffffff", 21), ("#767676", "#ffffff", 4.54), ("#ffffff", "#0000ff", 8.59)],
)
def test_contrast_is_that_of_wcag(one, other, ratio):
    assert contrast(one, other) == pytest.approx(ratio, abs=0.005)


def test_the_nearest_grey_on_white_is_the_lightest_that_passes():
    assert nearest_readable("#cccccc", ["#ffffff"]) == "#767676"


def test_the_nearest_colour_keeps_the_hue():
    nearest = nearest_readable("#ffcc00", ["#ffffff"])
    hues = [rgb_to_hls(*bytes.fromhex(colour[1:]))[0] for colour in (nearest, "#ffcc00")]
    assert hues[0] == pytest.approx(hues[1], abs=0.005)
    assert 4.5 <= contrast(nearest, "#ffffff") < 4.6


@settings(max_examples=60, derandomize=True, deadline=None)
@given(choices, choices)
def test_whatever_an_owner_and_a_site_choose_can_be_read(owners, sites):
    palette = OUR_PALETTE.changed(owners).changed(sites)
    assert min(map(least_contrast, palette)) >= 4.5
    assert Palette.unpacked(palette.packed()) == palette


@settings(max_examples=60, derandomize=True, deadline=None)
@given(choices)
def test_the_suggested_colours_are_accepted(chosen):
    fitted = OUR_PALETTE.changed(chosen).by_field()
    suggested = {name: fitted[name] for name in chosen}
    assert suggested.items() <= OUR_PALETTE.changed(suggested).by_field().items()


def test_one_accent_replaces_ours_in_both_schemes():
    light, dark = OUR_PALETTE.changed({"light_accent": "#0a6847"})
    red, green, blue = bytes.fromhex(dark.accent[1:])
    assert light.accent == "#0a6847"
    assert green > blue > red


def test_a_dark_page_gets_light_text_in_either_scheme_and_a_light_page_dark_text():
    light, dark = OUR_PALETTE.changed({"light_page": "#101820", "dark_page": "#ffffff"})
    assert (light.text, dark.text) == (OUR_PALETTE.dark.text, OUR_PALETTE.light.text)
    assert light.muted != light.text


def test_a_light_site_under_an_all_dark_look_gets_dark_text_and_keeps_the_accent():
    owners = OUR_PALETTE.changed({"light_page": "#101820", "light_accent": "#ff6060"})
    light, _dark = owners.changed({"light_page": "#ffffff"})
    assert light.text == OUR_PALETTE.light.text
    assert light.accent == nearest_readable("#ff6060", ["#ffffff"])


def test_our_palette_is_that_of_the_stylesheet():
    css = (ROOT / "frontend/css/theme.css").read_text()
    written = re.findall(r"--ba-((?:light|dark)-[\w-]+): (#\w+);", css)
    found = {name.replace("-", "_"): ColourField("").clean(colour) for name, colour in written}
    assert found == OUR_PALETTE.by_field()


@pytest.mark.parametrize(
    "typed",
    [
        "#000080",
        " #000080\r\n",
        "000080",
        "NAVY",
        "\ufeffnavy",
        "rgb(0, 0, 128)",
        "rgb(0 0 128)",
        "hsl(240 100% 25%)",
    ],
)
def test_a_colour_may_be_written_in_the_usual_ways(typed):
    assert ColourField("").clean(typed) == "#000080"


@pytest.mark.parametrize(
    "typed",
    [
        "red;}body{display:none",
        "url(//example.com)",
        "var(--ba-red)",
        "#00008080",
        "transparent",
        "rgb(300, 0, 0)",
        "#12",
        "10 20 30",
        "rgb(0 0 128 / 50%)",
        "\0",
        "hsl(" + "9" * 400 + ", 1%, 1%)",
    ],
)
def test_anything_but_one_opaque_colour_is_refused(typed):
    with pytest.raises(ValidationError, match="Write one colour"):
        ColourField("").clean(typed)

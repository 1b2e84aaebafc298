"""The import contracts cannot see URL names, templates or signals, so these tests do."""

import re
import tomllib

import pytest
from django.urls import resolve

from board_arcade import signals, urls
from board_arcade.tables.context import ROUTES
from tests.support.looping import some
from tests.support.servers import ROOT

APP, TEMPLATES = ROOT / "games/board_arcade", ROOT / "templates/board_arcade"
# Templates directly in the folder are the frame around every page, and belong to no layer.
TEMPLATE_FOLDERS = {"table": "tables", "admin": "operations"}

CONTRACT = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
DEPTH = {
    layer: depth
    for depth, line in enumerate(CONTRACT[0]["layers"])
    for layer in re.findall(r"\w+", line)
}


def owners(patterns):
    """The layer of the view behind each URL name."""
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from owners(pattern.url_patterns)
        else:
            yield pattern.name, pattern.callback.__module__.split(".")[1]


OWNERS = dict(owners(urls.urlpatterns))


def sources():
    for root, pattern in ((APP, "*/**/*.py"), (TEMPLATES, "*/**/*.html")):
        for path in some(sorted(root.glob(pattern))):
            folder = path.relative_to(root).parts[0]
            yield TEMPLATE_FOLDERS.get(folder, folder), path


def test_no_layer_reverses_a_url_of_one_above_or_beside_it():
    used = [("tables", name) for name in ROUTES]
    for layer, path in sources():
        names = re.findall(r"""["']board_arcade:([\w-]+)["']""", path.read_text("utf-8"))
        used += [(layer, name) for name in names]
    assert len(used) > 30
    upward = [
        (layer, name)
        for layer, name in used
        if OWNERS[name] != layer and DEPTH[OWNERS[name]] <= DEPTH[layer]
    ]
    assert not upward


def test_no_template_loads_the_tags_that_are_for_hosts():
    loading = re.compile(r"{% load [^%]*board_arcade\b")
    assert not [path for _, path in sources() if loading.search(path.read_text("utf-8"))]


def test_the_only_signals_are_the_public_ones():
    code = "".join(path.read_text("utf-8") for path in APP.rglob("*.py"))
    assert sorted(re.findall(r"(\w+) = Signal\(", code)) == sorted(signals.__all__)


@pytest.mark.parametrize("layer", sorted(p.parent.name for p in APP.glob("*/__init__.py")))
def test_the_architecture_page_names_every_folder(layer):
    assert f"{layer}/" in (ROOT / "docs/contributors/architecture.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("path", "arguments"),
    [("/games/ludo/", {"slug": "ludo"}), ("/tables/X/", {"code": "X"}), ("/join/", {})],
)
def test_what_a_view_is_given_from_above_stays_out_of_the_hosts_sight(path, arguments):
    assert resolve(path).kwargs == arguments

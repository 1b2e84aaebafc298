"""The scripts and stylesheets in static/. `npm run build:check` proves that they are current."""

import re

import pytest

from tests.support.servers import ROOT

STATIC = ROOT / "static/board_arcade"
NAMES_A_FILE = {
    ".js": r"""\bimport\s*[("'{*.]|\bfrom\s*["']\.|sourceMappingURL""",
    ".css": r"""@import|\burl\((?!["']?(#|data:))|sourceMappingURL""",
}
BUILT = sorted(file for file in STATIC.rglob("*") if file.suffix in NAMES_A_FILE)


@pytest.mark.parametrize("file", BUILT, ids=lambda file: str(file.relative_to(STATIC)))
def test_a_built_file_names_no_other(file):
    assert not re.search(NAMES_A_FILE[file.suffix], file.read_text())


@pytest.mark.django_db
@pytest.mark.filterwarnings("ignore:Calling format_html")
@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("/", ["css/arcade.css", "js/main.js"]),
        ("/games/ludo/", ["css/arcade.css", "ludo/board.css", "js/main.js"]),
        ("/embed/ludo/", ["css/arcade.css", "ludo/board.css", "js/frame/main.js"]),
        (
            "/standalone/snakes-and-ladders/",
            ["css/arcade.css", "snakes/board.css", "js/standalone/main.js"],
        ),
    ],
)
def test_a_page_names_its_few_files_in_its_head(client, path, wanted):
    head, body = client.get(path).text.split("</head>")
    names = re.compile(r'"/static/board_arcade/([^"]+\.(?:css|js))"')
    assert (names.findall(head), names.findall(body)) == (wanted, [])

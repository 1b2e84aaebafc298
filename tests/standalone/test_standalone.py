import gzip
import io
import json
import re

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.templatetags.static import static
from PIL import Image

from board_arcade.catalog.models import FormerSlug
from board_arcade.engine.contract.rules import FACES
from board_arcade.engine.race.rules import Play, Travel
from board_arcade.models import Listing, Player
from board_arcade.standalone import assets
from tests.support.looping import some
from tests.support.spots import spots_on
from tests.support.standalone import HOME, SLUG, hide, solo_match

pytestmark = [
    pytest.mark.django_db,
    # Django 5.2 warns about its own code whenever a form is rendered without a CSRF token.
    pytest.mark.filterwarnings("ignore:Calling format_html"),
]

CONTENT = ["", "guide/", "data.json", "manifest.webmanifest"]
EVERYTHING = [*CONTENT, "worker.js"]


def plain(value):
    return json.loads(json.dumps(value))


def worker_of(client, home=HOME):
    response = client.get(f"{home}worker.js")
    assert response.status_code == 200
    assert response["Content-Type"].startswith("text/javascript")
    return json.loads(re.match(r"const APP = (.*);\n", response.text)[1])


@pytest.fixture
def data(client):
    return client.get(f"{HOME}data.json").json()


@pytest.fixture
def overrides(settings, tmp_path):
    """Writes a static file in the place of ours, as a host may."""
    folder = tmp_path / "overrides"
    folder.mkdir()
    settings.STATICFILES_DIRS = [folder, *settings.STATICFILES_DIRS]

    def write(name, text):
        path = folder / "board_arcade" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    return write


def test_every_roll_of_every_seat_is_what_the_rules_say(data):
    setup = solo_match().setup
    resting = set(range(101)) - (setup.rules.jumps.keys() - setup.rules.jumps.values())
    assert set(map(int, data["squares"])) == resting
    assert data["squares"]["100"]["rolls"] == []
    for seat in range(4):
        for step in resting - {100}:
            state = setup.rules.start(seat, [[step]] * 4)
            for face, roll in zip(FACES, data["squares"][str(step)]["rolls"], strict=True):
                after, events = setup.rules.play_roll(state, face)
                sentence = setup.presenter.wording.narrate(Play(seat, face, events), data["names"])
                travels = [
                    (e.kind, setup.presenter.board.path(e)) for e in events if isinstance(e, Travel)
                ]
                assert (roll["to"], roll["wins"]) == (after.pieces[seat][0], bool(after.winners))
                assert roll["text"].replace("{name}", data["names"][seat]) == sentence
                assert [[m["kind"], m["path"]] for m in roll["motions"]] == plain(travels)


def test_crowds_stand_where_the_board_puts_them(data):
    board = solo_match().setup.presenter.board
    for step, square in some(data["squares"].items()):
        if step == "0":
            shown = [data["crowds"][place][0] for place in square["places"]]
            assert shown == plain(spots_on(board, ((0,),) * 4))
            continue
        (place,) = set(square["places"])
        for size, crowd in enumerate(data["crowds"][place], 1):
            assert [[spot] for spot in crowd] == plain(spots_on(board, ((int(step),),) * size))


def test_bots_pause_by_the_hosts_setting(client, settings):
    def pause(delay):
        settings.BOARD_ARCADE = {"STANDALONE": True, "BOT_DELAY": delay}
        return client.get(f"{HOME}data.json").json()["squares"]["0"]["rolls"][0]["pause"]

    assert pause(0) == 0
    assert pause(2) == 2 * pause(1) > 0


def test_a_result_offers_nothing_that_needs_the_server(data):
    for part in some([part for order, part in data["parts"].items() if order]):
        assert "Play again" in part
        assert not re.search("data-check-dice|data-commitment|Replay|Download|Review|Share", part)


@pytest.mark.parametrize("path", EVERYTHING)
def test_everyone_gets_the_same_bytes_and_no_cookie(client, admin_client, path):
    stranger, member = client.get(HOME + path), admin_client.get(HOME + path)
    assert stranger.status_code == 200
    assert stranger.content == member.content
    assert not stranger.cookies
    assert not member.cookies
    assert "Cookie" not in member.get("Vary", "")
    assert not re.search("csrfmiddlewaretoken|/sign-in/", stranger.text)
    assert not Player.objects.exists()


@pytest.mark.parametrize("path", EVERYTHING)
def test_browsers_must_revalidate(client, path):
    response = client.get(HOME + path)
    assert response["Cache-Control"] == "no-cache"
    assert "Service-Worker-Allowed" not in response
    assert client.get(HOME + path, headers={"If-None-Match": response["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["", "guide/"])
def test_pages_keep_the_hosts_policy_without_its_nonce(client, settings, path):
    settings.SECURE_CSP = {"script-src": ["<CSP_NONCE_SENTINEL>"]}
    fresh = client.get(HOME + path)
    unchanged = client.get(HOME + path, headers={"If-None-Match": fresh["ETag"]})
    for response in (fresh, unchanged):
        assert response["Content-Security-Policy"] == "script-src 'self'; frame-ancestors 'self'"


def test_a_tap_before_the_script_arrives_returns_to_the_page(client):
    client.handler.enforce_csrf_checks = True
    assert client.post(HOME, {"do": "roll"}).url == HOME


def test_the_manifest_and_its_icons(client):
    response = client.get(f"{HOME}manifest.webmanifest")
    assert response["Content-Type"] == "application/manifest+json"
    manifest = json.loads(response.content)
    assert manifest["start_url"] == manifest["scope"] == HOME
    assert (manifest["name"], manifest["display"]) == ("Snakes and Ladders", "standalone")
    icons = {(icon["sizes"], icon["purpose"]): icon["src"] for icon in manifest["icons"]}
    assert icons.keys() == {("192x192", "any"), ("512x512", "any"), ("512x512", "maskable")}
    apple = re.search(r'apple-touch-icon" href="([^"]+)', client.get(HOME).text)[1]
    for (sizes, purpose), url in {**icons, ("180x180", "apple"): apple}.items():
        picture = Image.open(io.BytesIO(assets.read(url.removeprefix("/static/"))))
        assert f"{picture.width}x{picture.height}" == sizes
        assert picture.convert("RGBA").getpixel((0, 0))[3] == (0 if purpose == "any" else 255)


def test_the_worker_lists_only_its_own_pages_and_static_files(client):
    files = worker_of(client)["files"]
    own = [url for url in files if not url.startswith("/static/")]
    assert own == sorted(HOME + path for path in CONTENT)
    code = ["css/arcade.css", "css/guide.css", "js/standalone/main.js", "snakes/board.css"]
    static_code = [url for url in files if url.endswith((".css", ".js"))]
    assert static_code == [static(f"board_arcade/{name}") for name in code]
    assert all(finders.find(url.removeprefix("/static/")) for url in files if url not in own)


def test_the_page_and_all_it_can_load_weigh_under_100_kb(client):
    page = client.get(HOME)
    files = assets.gather(assets.referenced_by(page.text)).values()
    bodies = [page.content, client.get(f"{HOME}data.json").content, *files]
    assert sum(len(gzip.compress(body)) for body in bodies) < 100_000


def test_a_games_stylesheet_is_followed_and_new_contents_rename_the_cache(client, overrides):
    css = '@import "a.css"; a { mask: url("../c.svg#x"), url(#y), url(data:,z) }'
    overrides("snakes/board.css", css)
    overrides("snakes/a.css", '@import "board.css";')
    overrides("c.svg", "<svg/>")
    before = worker_of(client)
    for name in ("snakes/a.css", "c.svg"):
        assert static(f"board_arcade/{name}") in before["files"]
    assert worker_of(client) == before

    overrides("js/standalone/main.js", "// changed")
    after = worker_of(client)
    assert after["files"] == before["files"]
    assert after["cache"] != before["cache"]
    assert after["cache"].startswith(before["prefix"])


def test_under_manifest_storage_only_hashed_files_are_saved(client, settings, tmp_path):
    backend = "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"
    settings.STATIC_ROOT = tmp_path
    settings.STORAGES = {**settings.STORAGES, "staticfiles": {"BACKEND": backend}}
    call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=["admin"])
    files = worker_of(client)["files"]
    assert static("board_arcade/js/standalone/main.js") in files
    unhashed = [url for url in files if not re.search(r"\.[0-9a-f]{12}\.\w+$", url)]
    assert unhashed == sorted(HOME + path for path in CONTENT)


def test_files_on_another_origin_are_listed_there(client, settings):
    settings.STATIC_URL = "https://static.example.com/s/"
    script = "https://static.example.com/s/board_arcade/js/standalone/main.js"
    assert script in worker_of(client)["files"]


@pytest.mark.parametrize("how", ["off by default", "hidden", "deleted"])
def test_once_withdrawn_only_a_worker_that_removes_itself_answers(client, settings, how):
    prefix = worker_of(client)["prefix"]
    listing = Listing.objects.get(slug=SLUG)
    if how == "hidden":
        hide(listing)
    elif how == "deleted":
        listing.delete()
    else:
        settings.BOARD_ARCADE = {}
    assert [client.get(HOME + path).status_code for path in CONTENT] == [404] * len(CONTENT)
    assert worker_of(client) == {"prefix": prefix}


def test_a_former_slug_retires_its_worker_and_leads_to_the_present_one(client):
    FormerSlug.objects.create(slug="old", listing=Listing.objects.get(slug=SLUG))
    assert client.get("/standalone/old/").url == HOME
    assert "files" not in worker_of(client, "/standalone/old/")


def test_a_game_that_does_not_opt_in_has_no_standalone_form(client):
    assert client.get("/standalone/ludo/").status_code == 404
    assert "files" not in worker_of(client, "/standalone/ludo/")


def test_a_hosts_login_wall_guards_the_game_but_lets_the_worker_be_replaced(client, settings):
    wall = "django.contrib.auth.middleware.LoginRequiredMiddleware"
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, wall]
    statuses = [client.get(HOME + path).status_code for path in EVERYTHING]
    assert statuses == [302, 302, 302, 200, 200]


def test_the_games_page_links_to_it_only_when_it_is_offered(client, settings):
    assert f'href="{HOME}"' in client.get(f"/games/{SLUG}/").text
    assert "/standalone/" not in client.get("/games/ludo/").text
    settings.BOARD_ARCADE = {}
    assert "/standalone/" not in client.get(f"/games/{SLUG}/").text


def test_the_guide_tells_only_of_what_the_app_has(client):
    own, arcades = (client.get(url).text for url in (f"{HOME}guide/", f"/games/{SLUG}/guide/"))
    assert "“Settings”" in own
    for words in ("“Review”", "“Whole log”", "“Fair dice”"):
        assert (words in own, words in arcades) == (False, True)

"""docs/site-owners/privacy.md lists every cookie and stored item that the product uses."""

import re

import pytest
from django.conf import settings as django_settings
from django.contrib.auth.models import User
from django.contrib.messages.storage.cookie import CookieStorage

from tests.support.api import Server
from tests.support.framing import open_room
from tests.support.manual import section
from tests.support.servers import ROOT
from tests.support.staging import Guest, stage
from tests.support.visiting import post_json

SCRIPTS = ROOT / "frontend/js"
# These two only store what other scripts hand to them.
STORERS = {"storage.js", "embed.js"}
# This one passes on the key that a switch names.
PASSERS = {*STORERS, "menus.js"}


def listed(heading):
    cells = re.findall(r"^\| (`.*?) \|", section("site-owners/privacy.md", heading), re.M)
    return set(re.findall(r"`(.*?)`", " ".join(cells)))


def sources(*folders, suffix):
    files = (file for folder in folders for file in (ROOT / folder).rglob(f"*{suffix}"))
    return {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in files}


def files_with(pattern, texts):
    return {name for name, text in texts.items() if re.search(pattern, text)}


def key_in(expression, script):
    """The word with which a key begins. A name is followed to where the script defines it."""
    expression = expression.replace("board-arcade:", "")
    if literal := re.match(r"[\"`]([a-z-]+)[:\"`]", expression):
        return literal[1]
    name = re.match(r"(?:`\$\{)?(?:this\.#?)?(\w+)", expression)[1]
    definition = re.search(rf"\b{name} = (?:\(\w*\) => )?(.+)", script)
    assert definition, f"Which key is {expression}?"
    return key_in(definition[1], script)


def keys_passed_to(call, after=""):
    scripts = (x.read_text("utf-8") for x in SCRIPTS.rglob("*.js") if x.name not in PASSERS)
    return {
        key_in(found, text)
        for text in scripts
        for found in re.findall(rf"{call}\({after}(.+?),", text)
    }


def test_every_key_of_local_and_session_storage_is_listed():
    switches = keys_passed_to("storedSwitch", after=r'table, ".+?", ')
    assert keys_passed_to(r"(?<![.\w])keep") | switches == listed("Local storage")
    assert keys_passed_to("keepForTab") == listed("Session storage")


def test_scripts_keep_nothing_in_any_other_way():
    scripts = sources("frontend/js", suffix=".js")
    assert files_with(r"\b(local|session)Storage[.\[)]", scripts) == {
        f"frontend/js/{x}" for x in STORERS
    }
    assert not files_with(r"document\.cookie|cookieStore|indexedDB|navigator\.storage", scripts)
    assert not files_with(r"(push|replace)State\((?!history\.state|null)", scripts)
    assert files_with(r"caches\.open|serviceWorker\??\.register", scripts) == {
        "frontend/js/standalone/app.js",
        "frontend/js/standalone/worker.js",
    }


def test_our_own_code_sets_only_the_listed_cookie_and_session_keys():
    code = sources("games", "arcade", suffix=".py")
    text = "\n".join(code.values())
    assert re.findall(r"\.set_(?:signed_)?cookie\(\s*(.+?),", text) == ["BROWSER_COOKIE"]
    assert files_with(r"session\[.+\] =", code) == {"games/board_arcade/players/identity.py"}
    remembered = {"guest", *re.findall(r'remember\(request, "(\w+)"', text)}
    assert {f"board_arcade_{key}" for key in remembered} == listed("The session")


@pytest.mark.django_db
def test_a_visit_gets_the_listed_cookies_for_as_long_as_the_list_says(client):
    User.objects.create_user("ana", password="correct horse")
    client.get("/games/ludo/")
    assert set(client.cookies) == {django_settings.CSRF_COOKIE_NAME}
    post_json(client, stage("ludo", [Guest()], solo=False, start=False), do="join", name="Ana")
    client.post("/language/", {"language": "es"})
    client.post("/sign-in/", {"username": "ana", "password": "correct horse"})
    client.post("/account/", {"name": "Ana"})
    assert set(client.cookies) == listed("Cookies")
    lives = {name: cookie["max-age"] for name, cookie in client.cookies.items()}
    assert lives.pop(CookieStorage.cookie_name) == ""
    assert {round(int(seconds) / (24 * 60 * 60)) for seconds in lives.values()} <= {364, 365}


@pytest.mark.django_db
def test_a_frame_and_the_standalone_game_get_no_cookie(client, settings):
    settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, "STANDALONE": True}
    frame = Server().frame("ana")
    open_room(frame)
    for path in ("/embed/ludo/?host=blog", "/standalone/snakes-and-ladders/"):
        assert client.get(path).status_code == 200
    assert not client.cookies
    assert not frame.cookies

"""The command with which a host adds a language."""

import codecs
import io
import re
from pathlib import Path

import pytest
from django.conf import global_settings
from django.core.checks import run_checks
from django.core.management import CommandError, call_command
from django.utils import translation
from django.utils.translation.reloader import translation_file_changed

from board_arcade.catalog.admin.translating import languages_for
from board_arcade.management import translation_files
from board_arcade.management.commands.arcade_language import Command
from board_arcade.web.language import arcade_language
from scripts import messages

pytestmark = pytest.mark.skipif(not messages.has_gettext(), reason=messages.NO_GETTEXT)

MARKER = "Roll the dice"


@pytest.fixture(autouse=True)
def project(settings, tmp_path):
    settings.LANGUAGES = global_settings.LANGUAGES
    settings.LOCALE_PATHS = [tmp_path / "locale", str(tmp_path / "arcade_translations/locale")]
    yield tmp_path
    translation_file_changed(None, Path("django.mo"))


@pytest.fixture
def german(project):
    run("de")
    po = po_of(project, "de")
    translate(po, MARKER, "Würfeln")
    return po


def run(*arguments):
    """The app's own command, which the ready-made site overrides."""
    call_command(Command(), *arguments, stdout=(output := io.StringIO()))
    return output.getvalue()


def row(output, code):
    """How many strings are translated, and what is said of the language's use."""
    done, use = re.search(rf"^{code} +\d+% +(\d+) of \d+ strings  (.*)", output, re.M).groups()
    return int(done), use


def po_of(project, locale, folder="arcade_translations/locale"):
    return project / folder / locale / "LC_MESSAGES/django.po"


def translate(po, english, text):
    """Fills in the entry that has no `msgctxt` line before it."""
    entry = rf'(?<!"\n)(msgid "{re.escape(english)}"\nmsgstr )""'
    after, count = re.subn(entry, lambda found: f'{found[1]}"{text}"', po.read_text("utf-8"))
    assert count == 1
    po.write_text(after, "utf-8")


def in_german(english):
    with translation.override("de"):
        return translation.gettext(english)


def files_in(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def test_a_language_is_used_once_its_marker_is_translated(project):
    assert row(run("de"), "de") == (0, f'not in use: translate "{MARKER}"')
    assert arcade_language("de") == "en"
    assert "Tira el dado" not in po_of(project, "de").read_text("utf-8")
    translate(po_of(project, "de"), MARKER, "Würfeln")
    assert row(run("de"), "de") == (1, "in use")
    assert (arcade_language("de-at"), in_german(MARKER)) == ("de-at", "Würfeln")


def test_with_no_argument_it_only_reports_and_needs_no_gettext(project, settings, monkeypatch):
    monkeypatch.setenv("PATH", "")
    settings.LOCALE_PATHS = []
    assert re.fullmatch(r"en  (100% +(\d+) of \2 strings  in use\n)es  \1", run())
    assert files_in(project) == {}


@pytest.mark.parametrize(
    ("name", "value", "use"),
    [
        ("LANGUAGES", [("en", "English")], "not in use: add it to LANGUAGES"),
        ("MIDDLEWARE", [], "not in use: add LocaleMiddleware, or make it LANGUAGE_CODE"),
        ("USE_I18N", False, "not in use: USE_I18N is off"),
    ],
)
def test_the_report_says_why_a_language_is_not_in_use(settings, name, value, use):
    setattr(settings, name, value)
    assert (row(run(), "es")[1], row(run(), "en")[1]) == (use, "in use")


def test_the_default_language_needs_no_middleware(settings):
    settings.LANGUAGE_CODE, settings.MIDDLEWARE = "es-MX", []
    assert row(run(), "es")[1] == "in use"


@pytest.mark.parametrize("typed", ["pt-br", "pt_BR", "PT-BR "])
def test_a_code_may_be_typed_in_any_usual_way(project, typed):
    assert row(run(typed), "pt-br")[0] == 0
    assert '"Language: pt_BR\\n"' in po_of(project, "pt_BR").read_text("utf-8")


@pytest.mark.parametrize("typed", ["", "German", "xx", "pt-bt", "../de", "de fr"])
def test_a_bad_code_is_refused_by_name(project, typed):
    with pytest.raises(CommandError, match=re.escape(f"{typed!r} is not a language code")):
        run(typed)
    assert files_in(project) == {}


@pytest.mark.parametrize(("code", "forms"), [("ar", 6), ("ja", 1), ("haw", 2)])
def test_plurals_have_the_languages_own_forms(project, settings, code, forms):
    settings.LANGUAGES = [("en", "English"), ("haw", "Hawaiian")]
    assert ("check its Plural-Forms" in run(code)) == (code == "haw")
    text = po_of(project, code).read_text("utf-8")
    assert f"nplurals={forms};" in text
    assert set(re.findall(r"msgstr\[(\d)\]", text)) == set(map(str, range(forms)))


def test_an_upgrade_adds_strings_and_loses_no_translation(german, project, monkeypatch):
    translate(german, "All games", "Alle Spiele")
    newer = project / "newer.po"
    old = translation_files.SPANISH.read_text("utf-8")
    newer.write_text(old.replace('msgid "All games"', 'msgid "Quite new, 0123456789"'), "utf-8")
    monkeypatch.setattr(translation_files, "SPANISH", newer)
    run("de")
    text = german.read_text("utf-8")
    assert 'msgid "Quite new, 0123456789"\nmsgstr ""' in text
    assert '#~ msgstr "Alle Spiele"' in text
    assert in_german(MARKER) == "Würfeln"


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_a_file_saved_on_windows_works(german, newline):
    german.write_bytes(codecs.BOM_UTF8 + german.read_bytes().replace(b"\n", newline))
    run("de")
    assert in_german(MARKER) == "Würfeln"
    # compilemessages refuses the mark.
    assert german.read_bytes().startswith(b"msgid")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"Würfeln"'.encode(), b'"Los "jetzt""'),
        ("Würfeln".encode(), "Würfeln".encode("cp1252")),
        (b'"Guest %(number)d"\nmsgstr ""', b'"Guest %(number)d"\nmsgstr "Gast %(Nummer)d"'),
    ],
    ids=["quotes", "encoding", "placeholder"],
)
def test_a_broken_file_is_named_with_its_line_and_nothing_is_lost(german, project, right, wrong):
    run("de")
    broken = b"# A note\n\n\n" + german.read_bytes().replace(right, wrong)
    german.write_bytes(broken)
    line = broken[: broken.index(wrong) + len(wrong)].count(b"\n") + 1
    before = files_in(project)
    with pytest.raises(CommandError, match=re.escape(f"{german}:{line}:")):
        run("de")
    assert files_in(project) == before


@pytest.mark.parametrize(("right", "wrong"), [("UTF-8", "CHARSET"), ("n != 1", "n !! 1")])
def test_a_header_that_would_break_every_page_is_refused(german, project, right, wrong):
    german.write_text(german.read_text("utf-8").replace(right, wrong), "utf-8")
    before = files_in(project)
    with pytest.raises(CommandError, match=re.escape(f"{german}:") + r"\d"):
        run("de")
    assert files_in(project) == before


@pytest.mark.parametrize("lose", [Path.unlink, lambda po: po.write_text("")])
def test_a_lost_or_emptied_file_does_not_take_the_compiled_one_with_it(german, project, lose):
    run("de")
    lose(german)
    before = files_in(project)
    with pytest.raises(CommandError, match=re.escape(str(german))):
        run("de")
    assert files_in(project) == before


def test_the_hosts_own_messages_leave_ours_alone_and_reword_them(
    german, project, monkeypatch, settings
):
    translate(german, "All games", "Alle Spiele")
    run("de")
    ours = files_in(project / "arcade_translations")
    (project / "shop").mkdir()
    (project / "shop/views.py").write_text('_("Basket"), _("All games")')
    monkeypatch.chdir(project)
    call_command("makemessages", locale=["de"], no_obsolete=True, verbosity=0)
    translate(own := po_of(project, "de", "locale"), "All games", "Unsere Spiele")
    call_command("compilemessages", verbosity=0)
    assert files_in(project / "arcade_translations") == ours

    theirs = own.read_bytes()
    assert row(run("de"), "de") == (2, "in use")
    assert (in_german("All games"), in_german(MARKER)) == ("Unsere Spiele", "Würfeln")
    assert own.read_bytes() == theirs

    settings.LOCALE_PATHS = [project / "locale"]
    assert row(run(), "de")[0] == 1


@pytest.mark.parametrize(
    ("folders", "words"),
    [
        ([], "LOCALE_PATHS = "),
        (["locale"], "LOCALE_PATHS = "),
        (["arcade_translations/locale", "locale"], "LOCALE_PATHS = "),
        (["locale", "site-packages/x/arcade_translations/locale"], "installed packages"),
    ],
)
def test_it_writes_only_where_the_file_is_safe(project, settings, folders, words):
    settings.LOCALE_PATHS = [project / each for each in folders]
    with pytest.raises(CommandError, match=words):
        run("de")
    assert files_in(project) == {}


def test_a_check_warns_if_makemessages_would_take_our_folder(settings):
    assert run_checks(tags=["board_arcade"]) == []
    settings.LOCALE_PATHS = settings.LOCALE_PATHS[::-1]
    assert [each.id for each in run_checks(tags=["board_arcade"])] == ["board_arcade.W014"]


def test_a_folder_that_cannot_be_made_and_a_missing_gettext_are_named(project, monkeypatch):
    (project / "arcade_translations").write_text("")
    with pytest.raises(CommandError, match=r"Cannot update .*django\.po"):
        run("de")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CommandError, match="GNU gettext"):
        run("de")


def test_a_script_does_not_borrow_from_the_default_languages_script(project, settings):
    settings.LANGUAGE_CODE = "zh-hans"
    run("zh-hans")
    translate(po_of(project, "zh_Hans"), MARKER, "掷骰子")
    assert row(run("zh-hans"), "zh-hans") == (1, "in use")
    assert arcade_language("zh-hant") == "zh-hans"


@pytest.mark.parametrize("default", ["en", "de"])
def test_the_admin_offers_an_added_language(settings, default):
    settings.LANGUAGE_CODE = default
    assert "de" not in languages_for(None)
    run("de")
    assert "de" in languages_for(None)

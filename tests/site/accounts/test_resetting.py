"""Resetting a password, through a real mail server on loopback."""

import re
import ssl
import subprocess
from urllib.parse import urlsplit

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from arcade import logs
from arcade.accounts.environment import mail_settings
from board_arcade.look.models import Look
from tests.support.servers import free_port
from tests.support.smtp import PUBLIC

pytestmark = pytest.mark.django_db

NEW = dict.fromkeys(["new_password1", "new_password2"], "battery staple")


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("mail") / "certificate.pem"
    command = "openssl req -x509 -nodes -subj /CN=mail -addext subjectAltName=IP:127.0.0.1"
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    arguments = [*command.split(), *key.split(), "-keyout", path, "-out", path]
    subprocess.run(arguments, check=True, capture_output=True)
    return path


def ask(address="ana@example.com", peer="8.8.8.8", **headers):
    form = {"email": address}
    return Client().post("/reset-password/", form, follow=True, REMOTE_ADDR=peer, headers=headers)


def link_in(mail):
    return re.search(r"http\S+", mail.get_content())[0]


def test_without_mail_there_is_no_page_and_no_link(client, ana):
    assert (client.get("/reset-password/").status_code, ask().status_code) == (404, 404)
    assert "reset-password" not in client.get("/sign-in/").text


def test_the_link_sets_a_password_once_and_signs_in(client, ana, mail_server, settings):
    box, settings.ALLOWED_HOSTS = mail_server(), ["*"]
    Look(name="Tom & Jo's").save()
    assert 'href="/reset-password/"' in client.get("/sign-in/").text
    ask(" ANA@example.com ", host="forged.example")
    (mail,) = box.delivered()
    assert (mail["To"], mail["From"]) == ("ana@example.com", "Games <games+bot@example.com>")
    assert mail["Subject"] == "Your password for Tom & Jo's"
    assert "“Ana” at Tom & Jo's" in mail.get_content()
    assert link_in(mail).startswith(f"{PUBLIC}/reset-password/")
    path = urlsplit(link_in(mail)).path
    assert logs.PRIVATE.sub("…", f"Not Found: {path}") == "Not Found: /reset-password/…"
    done = client.post(client.get(path).url, NEW, follow=True)
    assert "Your password is changed" in done.text
    assert get_user(client).check_password("battery staple")
    assert "This link has been used" in Client().get(path, follow=True).text


def test_a_reset_forgives_no_other_users_failed_sign_ins(client, ana, mail_server):
    box, guess = mail_server(), {"username": "admin", "password": "a guess"}
    for _ in range(5):
        client.post("/sign-in/", guess)
    ask()
    page = client.get(urlsplit(link_in(box.delivered()[0])).path).url
    assert client.post(page, {**NEW, "username": "admin"}).status_code == 302
    assert client.post("/sign-in/", guess).status_code == 429


def test_the_answer_tells_of_no_account_and_waits_for_no_server(ana, mail_server):
    box = mail_server()
    box.is_open.clear()
    answers = [ask(address) for address in ("ana@example.com", "nobody@example.com")]
    assert box.mails == []
    box.is_open.set()
    known, unknown = (re.sub(r'value="\w{64}"', "", each.text) for each in answers)
    assert (known, "a link is on its way" in known) == (unknown, True)
    assert len(box.delivered()) == 1


@pytest.mark.parametrize("fault", ["refused", "down", "no encryption"])
def test_a_mail_that_fails_is_one_line_in_the_log(ana, mail_server, use_mail, caplog, fault):
    box = mail_server("smtp://me:secret@" if fault == "no encryption" else "smtp+plain://")
    box.refuses = fault == "refused"
    if fault == "down":
        use_mail(f"smtp://me:secret@127.0.0.1:{free_port()}?from=games@example.com")
    assert "a link is on its way" in ask().text
    assert (box.delivered(), box.logins) == ([], [])
    (line,) = [each for each in caplog.records if each.name.startswith("arcade")]
    assert line.getMessage().startswith(f"The mail for user {ana.pk} was not sent (")
    assert (line.exc_info, re.findall("secret|@|reset-password", line.getMessage())) == (None, [])


@pytest.mark.parametrize("is_trusted", [True, False])
@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_the_password_goes_only_to_a_trusted_server(
    ana, mail_server, certificate, monkeypatch, scheme, option, is_trusted
):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    start = f"{scheme}://me@example.com:p%2Fw+d@"
    box = mail_server(start, auth_require_tls=False, **{option: context})
    ask()
    assert len(box.delivered()) == is_trusted
    assert box.logins == [(b"me@example.com", b"p/w+d")] * is_trusted


def test_requests_are_limited_alike_for_any_address(ana, mail_server):
    box = mail_server()
    for address in ("ana@example.com", "nobody@example.com"):
        assert [ask(address).status_code for _ in range(6)] == [200] * 5 + [429]
    assert [ask(f"{n}@example.com").status_code for n in range(11)] == [200] * 10 + [429]
    assert ask("Ana@example.com", peer="9.9.9.9").status_code == 200
    assert len(box.delivered()) == 5


def test_many_accounts_with_one_address_do_not_flood_it(ana, mail_server):
    box = mail_server()
    for number in range(9):
        User.objects.create_user(f"n{number}", ana.email, "a password")
    ask()
    texts = [mail.get_content() for mail in box.delivered()]
    assert (len(texts), sum("“Ana”" in text for text in texts)) == (5, 1)


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        ("mail.example.com", "must look like"),
        ("https://me:secret@mail.example.com?from=a@example.com", "must look like"),
        ("smtp://me:secret/x@mail.example.com?from=a@example.com", "write / ? # as"),
        ("smtp://me:secret@mail.example.com:port?from=a@example.com", "must look like"),
        ("smtp://me:secret@mail.example.com?ssl=1", "must look like"),
        ("smtp://me:secret@mail.example.com", "needs a sender"),
        ("smtp://me@example.com:secret@mail.example.com", "needs ARCADE_PUBLIC_URL"),
    ],
)
def test_an_address_that_cannot_be_used_is_explained_and_not_repeated(monkeypatch, url, problem):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match=re.escape(problem)) as raised:
        mail_settings()
    assert "secret" not in str(raised.value)

"""A real mail server on loopback, and the settings that lead to it."""

import email.policy
import threading
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from arcade.accounts.environment import mail_settings

from .servers import free_port

PUBLIC = "https://games.example.com:8443"


class Mailbox:
    def __init__(self):
        self.mails, self.raw, self.logins, self.refuses = [], [], [], False
        self.unknown = set()
        """The addresses that it turns away."""
        self.is_open = threading.Event()
        self.is_open.set()

    def log_in(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login, given.password))
        return AuthResult(success=True)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.unknown:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.is_open.wait(30)
        if self.refuses:
            return f"550 There is no {envelope.rcpt_tos[0]} here"
        self.raw.append(envelope.content)
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def delivered(self):
        finish_sending()
        return self.mails

    def take(self):
        """The mails that have come since the last call."""
        mails, self.mails = self.mails, []
        return mails


def finish_sending():
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join()


@pytest.fixture
def use_mail(settings, monkeypatch):
    def use_mail(url):
        monkeypatch.setenv("EMAIL_URL", url)
        monkeypatch.setenv("ARCADE_PUBLIC_URL", PUBLIC)
        settings.BOARD_ARCADE = {**settings.BOARD_ARCADE, "PUBLIC_URL": PUBLIC, "SEND_MAIL": True}
        settings.ARCADE_SENDS_MAIL = True
        for name, value in mail_settings().items():
            setattr(settings, name, value)

    return use_mail


@pytest.fixture
def mail_server(use_mail):
    def mail_server(start="smtp+plain://", **options):
        box, port = Mailbox(), free_port()
        server = Controller(box, "127.0.0.1", port, authenticator=box.log_in, **options)
        server.start()
        stack.callback(server.stop)
        use_mail(f"{start}127.0.0.1:{port}?from=Games <games+bot@example.com>")
        return box

    with ExitStack() as stack:
        yield mail_server
        finish_sending()

"""Resets a forgotten password by mail. No answer tells whether an address has an account."""

import logging
from smtplib import SMTPException
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.models import User
from django.contrib.auth.views import PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.mail import EmailMessage
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse_lazy
from django.utils.translation import gettext, gettext_lazy as _
from django.views import View

from .attempts import LimitedFormView, address, as_source, count, seconds_to_wait
from .fields import PASSWORD_CHANGED, NewPasswordForm, email_field

logger = logging.getLogger(__name__)

# Anyone can give an account any address, and each account gets a mail of its own.
ACCOUNTS_PER_ADDRESS = 5


class NeedsMail(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.ARCADE_SENDS_MAIL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)


class ResetForm(PasswordResetForm):
    email = email_field(label=_("Email address"))

    def get_users(self, email: str) -> list[Any]:
        return sorted(super().get_users(email), key=lambda user: user.pk)[:ACCOUNTS_PER_ADDRESS]

    def send_mail(  # type: ignore[override]
        self, subject: str, body: str, context: Any, sender: Any, recipient: str, **unused: Any
    ) -> None:
        """Sends from a thread, or the wait for the mail server would give the account away."""
        line = " ".join(render_to_string(subject, context).split())
        mail = EmailMessage(line, render_to_string(body, context), sender, [recipient])
        Thread(target=_send, args=(mail, context["user"]), name="mail", daemon=True).start()


def _send(mail: EmailMessage, user: User) -> None:
    try:
        mail.send()
    except (OSError, ValueError) as error:
        # A mail server's own words, and a refusal of the address, may quote the address.
        may_quote = isinstance(error, SMTPException) or not isinstance(error, OSError)
        cause = type(error).__name__ if may_quote else error
        logger.error("The mail for user %s was not sent (%s). Check EMAIL_URL.", user.pk, cause)


class AskForReset(NeedsMail, LimitedFormView):
    form_class = ResetForm
    template_name = "registration/reset_ask.html"

    def source(self) -> str:
        return f"resets from {address(self.request)}"

    def subject(self) -> str:
        return self.request.POST.get("email", "").strip().casefold()

    def counts(self, form: ResetForm) -> bool:
        return form.is_valid()

    def form_valid(self, form: ResetForm) -> HttpResponse:
        # Requests from many places must not flood one mailbox, which has had its links by then.
        mailbox = as_source(f"resets to {self.subject()}")
        if not seconds_to_wait(mailbox, ""):
            count(mailbox, "")
            public = urlsplit(settings.BOARD_ARCADE["PUBLIC_URL"])
            form.save(
                domain_override=public.netloc,
                use_https=public.scheme == "https",
                subject_template_name="registration/reset_subject.txt",
                email_template_name="registration/reset_mail.txt",
            )
        sent = gettext("If an account has that address, a link is on its way. It lasts an hour.")
        messages.success(self.request, sent)
        return redirect("login")


class ChooseNewPassword(NeedsMail, SuccessMessageMixin, PasswordResetConfirmView):  # type: ignore[type-arg]
    form_class = NewPasswordForm
    template_name = "registration/reset_choose.html"
    success_url = reverse_lazy("account")
    post_reset_login = True
    post_reset_login_backend = settings.AUTHENTICATION_BACKENDS[0]
    success_message = PASSWORD_CHANGED

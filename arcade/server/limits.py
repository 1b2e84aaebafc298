"""The limits that `serve` sets under either server, and the answers to a request past them."""

from contextlib import suppress
from importlib import import_module
from typing import NamedTuple
from urllib.parse import unquote

from django.conf import settings
from django.conf.global_settings import DATA_UPLOAD_MAX_MEMORY_SIZE
from django.contrib.auth import get_user
from django.db import connections
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _

from board_arcade.web.bodies import too_large
from board_arcade.web.outages import please_wait
from board_arcade.web.pictures import too_large_sentence

REQUEST_SECONDS = 60
UPLOAD_SECONDS = 10 * 60
CLOSING_SECONDS = 30
# Twisted's 50 would make most of a crowd that reconnects at once wait for TCP to try again.
BACKLOG = 4096
MESSAGE_BYTES = 16 * 1024
# The largest body that needs no permission is an article's preview, of up to 80 KB.
SMALL_BYTES = 256 * 1024
# Well over the largest cover, so that the form can refuse one itself and keep what was typed.
UPLOAD_BYTES = 32 * 1024 * 1024
# The look has three pictures, each as large as a cover.
LOOK_BYTES = 64 * 1024 * 1024
# One of a page's texts can take 180 KB in Hindi or Chinese. Django reads no more than this.
PAGE_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE

Headers = list[tuple[bytes, bytes]]


class UploadForm(NamedTuple):
    permission: str
    most_bytes: int
    has_pictures: bool = True


UPLOAD_FORMS = {
    "admin:board_arcade_listing_add": UploadForm("board_arcade.add_listing", UPLOAD_BYTES),
    "admin:board_arcade_listing_change": UploadForm("board_arcade.change_listing", UPLOAD_BYTES),
    "admin:board_arcade_look_change": UploadForm("board_arcade.change_look", LOOK_BYTES),
    "admin:board_arcade_look_preview": UploadForm("board_arcade.change_look", LOOK_BYTES),
    "admin:arcade_pages_page_add": UploadForm("arcade_pages.add_page", PAGE_BYTES, False),
    "admin:arcade_pages_page_change": UploadForm("arcade_pages.change_page", PAGE_BYTES, False),
}


def has_readable_type(headers: Headers) -> bool:
    """Whether Django can parse the Content-Type. It crashes on `a*=nonsense''%ff`."""
    try:
        parse_header_parameters(_header(headers, "Content-Type"))
    except (LookupError, ValueError):
        return False
    return True


def _header(headers: Headers, name: str) -> str:
    wanted = name.lower().encode()
    return b",".join(value for key, value in headers if key.lower() == wanted).decode("latin-1")


class Head:
    """A request whose body has not been read. Only an editor's form may send a large one."""

    def __init__(self, target: bytes, headers: Headers, length: int | None) -> None:
        self.headers, self.length = headers, length or 0
        self.request = request = HttpRequest()
        for name in ("Accept", "Accept-Language", "Cookie"):
            request.META["HTTP_" + name.upper().replace("-", "_")] = _header(headers, name)
        request.COOKIES = parse_cookie(request.META["HTTP_COOKIE"])
        self.form = None
        with suppress(Resolver404):
            path = unquote(target.partition(b"?")[0].decode("latin-1"))
            path = path.removeprefix((settings.FORCE_SCRIPT_NAME or "").rstrip("/"))
            self.form = UPLOAD_FORMS.get(resolve(path).view_name)

    def may_be_upload(self) -> bool:
        return self.form is not None and SMALL_BYTES < self.length <= self.form.most_bytes

    def is_from_editor(self) -> bool:
        """Asks the database whether the sender may save this form. Call it on a thread."""
        key = self.request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        self.request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        try:
            user = get_user(self.request)
            return bool(user.is_staff and self.form and user.has_perm(self.form.permission))
        finally:
            connections.close_all()

    def refusal(self, status: int) -> HttpResponse:
        """The answer in the visitor's language, with the headers that end the connection."""
        with translation.override(translation.get_language_from_request(self.request)):
            response = self._response(status)
        response.status_code = status
        response["Content-Length"], response["Connection"] = len(response.content), "close"
        return response

    def _response(self, status: int) -> HttpResponse:
        if status == 400:
            part = "request" if has_readable_type(self.headers) else "Content-Type header"
            return HttpResponse(f"The {part} cannot be read.", "text/plain")
        if status == 503:
            return please_wait(self.request)
        if status == 408:
            sentence = _("That request took too long to arrive. Please try again.")
            return HttpResponse(sentence, "text/plain; charset=utf-8")
        if self.may_be_upload():
            sentence = _("Sign in as someone who may save this form, and send it again.")
        elif self.form and self.form.has_pictures and self.length:
            sentence = too_large_sentence()
        else:
            sentence = ""
        return too_large(self.request, sentence)

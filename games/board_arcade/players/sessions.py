"""Reads the host's sessions without a request, to learn whom each still signs in."""

from collections.abc import Collection, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db, signed_cookies
from django.db import router
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from .identity import GUEST_KEY

Data = Mapping[str, Any]


class Visitor(NamedTuple):
    user: str = ""
    guest: str = ""


def stored_key(request: HttpRequest) -> str:
    """Empty if the server holds no session for this request, as when sessions are cookies."""
    if isinstance(request.session, signed_cookies.SessionStore):
        return ""
    return getattr(request.session, "session_key", None) or ""


def decides_sign_in(request: HttpRequest) -> bool:
    """Whether the session and the user's row are all that keeps this user signed in."""
    backend = _backend(request.session)
    is_plain = backend is not None and type(backend).get_user is ModelBackend.get_user
    return is_plain and _user_id(request.session) == request.user.pk


def visitors(keys: Collection[str]) -> dict[str, Visitor]:
    """Whom each session that is still there stands for.

    It makes the checks of Django's `get_user`, with one query for all the users.
    """
    sessions, model = _read(keys), auth.get_user_model()
    ids = {key: _user_id(data) for key, data in sessions.items()}
    users = model._default_manager.db_manager(router.db_for_write(model))
    found = users.in_bulk(set(ids.values()) - {None})
    return {
        key: Visitor(
            str(ids[key]) if ids[key] in found and _admits(data, found[ids[key]]) else "",
            data.get(GUEST_KEY, ""),
        )
        for key, data in sessions.items()
    }


def _read(keys: Collection[str]) -> dict[str, Data]:
    store = import_module(settings.SESSION_ENGINE).SessionStore
    if store is not db.SessionStore:
        # A cache answers for one key at a time, and a host's own engine may add checks.
        return {key: data for key in keys if (data := store(key).load())}
    model, decode = store.get_model_class(), store().decode
    rows = model.objects.using(router.db_for_write(model))
    rows = rows.filter(session_key__in=keys, expire_date__gt=timezone.now())
    return {key: decode(text) for key, text in rows.values_list("session_key", "session_data")}


def _user_id(session: Any) -> Any:
    stored = session.get(auth.SESSION_KEY)
    return None if stored is None else auth.get_user_model()._meta.pk.to_python(stored)


def _backend(session: Any) -> Any:
    path = session.get(auth.BACKEND_SESSION_KEY)
    return auth.load_backend(path) if path in settings.AUTHENTICATION_BACKENDS else None


def _admits(session: Data, user: Any) -> bool:
    backend = _backend(session)
    if not isinstance(backend, ModelBackend) or not backend.user_can_authenticate(user):
        return False
    if not hasattr(user, "get_session_auth_hash"):
        return True
    stored = session.get(auth.HASH_SESSION_KEY, "")
    return constant_time_compare(stored, user.get_session_auth_hash())

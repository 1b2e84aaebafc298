"""Keeps a form that was opened earlier from undoing what someone else has saved since.

The page carries a digest of each value that it was opened with. So a save can tell which fields
the editor changed, which ones someone else did, and which ones both.
"""

import hashlib
from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

OPENED_WITH = "_opened_with"

WARNING = _(
    "Someone else saved a change after you opened this page, so yours is not saved yet. "
    "Check the marked fields, and save again."
)
THEIRS_SHOWN = _("Someone else changed this. It now shows what they saved.")
YOURS_SHOWN = _(
    "Someone else changed this too, and saving again replaces what they saved. "
    "To see it, open this page in another tab."
)
DELETED = _(
    "Someone else deleted this after you opened the page. To keep what is here, save it as new."
)


def _as_text(value: Any) -> str:
    """The same text for a stored value and for that value as a browser sends it back."""
    if isinstance(value, list):
        return repr(sorted(map(_as_text, value))) if value else ""
    if isinstance(value, datetime):
        value = value.replace(microsecond=0)
    return "" if value is None or value is False else "\n".join(str(value).strip().splitlines())


def _digest(field: forms.Field, value: Any) -> str:
    text = _as_text(field.prepare_value(value))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class _Field(forms.BoundField):
    form: "StaleCheckedForm"

    def value(self) -> Any:
        if self.name in self.form.refreshed:
            return self.field.prepare_value(self.initial)
        return super().value()

    def as_widget(self, widget: Any = None, attrs: Any = None, only_initial: bool = False) -> Any:
        html = super().as_widget(widget, attrs, only_initial)
        # The digests go with the first field, as a list's rows have no other place for them.
        if only_initial or self.name != next(iter(self.form.fields)):
            return html
        name, digests = self.form.add_prefix(OPENED_WITH), urlencode(self.form.stored_digests())
        return format_html('{}<input type="hidden" name="{}" value="{}">', html, name, digests)


class StaleCheckedForm(forms.ModelForm):  # type: ignore[type-arg]
    """Refuses a stale save once, and comes back with both people's changes in it."""

    bound_field_class = _Field
    refreshed: frozenset[str] = frozenset()
    """The fields that show the stored value in place of the outdated one that was sent."""

    def stored_digests(self) -> dict[str, str]:
        return {
            name: _digest(field, self[name].initial)
            for name, field in self.fields.items()
            if not (field.disabled or isinstance(field, forms.FileField))
        }

    def clean(self) -> dict[str, Any] | None:
        sent = dict(self.cleaned_data)
        cleaned = super().clean()
        opened_with = self.data.get(self.add_prefix(OPENED_WITH))
        if opened_with and not self.instance._state.adding:
            self._warn_of_changes(QueryDict(opened_with), sent)
        return cleaned

    def _warn_of_changes(self, opened_with: QueryDict, sent: dict[str, Any]) -> None:
        notes = {}
        for name, stored in self.stored_digests().items():
            typed = _digest(self.fields[name], sent[name]) if name in sent else None
            # A field that the page lacked, such as one of a new language, is sent empty.
            opened = opened_with.get(name, _digest(forms.Field(), None))
            if stored not in (opened, typed):
                notes[name] = THEIRS_SHOWN if typed == opened else YOURS_SHOWN
        self.refreshed = frozenset(name for name, note in notes.items() if note is THEIRS_SHOWN)
        if notes:
            self.add_error(None, WARNING)
        for name, note in notes.items():
            self.add_error(name, note)


class DeletedRowForm(forms.ModelForm):  # type: ignore[type-arg]
    """Refuses to bring a deleted row back unasked, and so comes back with what was typed."""

    def clean(self) -> dict[str, Any] | None:
        self.add_error(None, DELETED)
        return super().clean()


def stale_checked(form: type[Any], check: type[Any] = StaleCheckedForm) -> type[Any]:
    return type(form.__name__, (check, form), {"Meta": form.Meta})

"""Turns an operator's Markdown into HTML that is safe under the strict Content-Security-Policy."""

import re
from functools import lru_cache
from typing import Any

from django import forms
from django.urls import get_script_prefix
from django.utils.safestring import SafeString
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.token import Token

from .links import under_prefix

MAX_LENGTH = 20_000
"""The most characters that a field of Markdown should hold."""

MOST_CELLS = 20_000
MOST_IN_LINKS = 200_000

# The parser has already escaped the spaces and backslashes that a browser would read loosely.
RELATIVE = re.compile(r"(?!//|[^/?#]*:)")
ABSOLUTE = re.compile(r"https?://|mailto:", re.IGNORECASE)
# A browser takes "www.example.com" or "hi@example.com" for the name of a file beside the page.
LACKS_SCHEME = re.compile(r"[^/?#:.]+\.[^/?#:]+(?:[/?#]|$)")
# Pasted text often has a no-break space after the mark of a heading or a list.
MARK_AND_HARD_SPACE = re.compile(r"^( *(?:#+|[-*+]|\d+\.))\xa0", re.MULTILINE)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(RELATIVE.match(url) or ABSOLUTE.match(url))


OPTIONS = {"html": False, "xhtmlOut": False}
_parser = _Parser("commonmark", OPTIONS).enable(["strikethrough", "table"])
_plain_parser = _Parser("commonmark", OPTIONS).enable("strikethrough").disable("reference")


class MarkdownField(forms.CharField):
    """A form's field that counts a line's end once, though a browser sends two characters."""

    def to_python(self, value: Any) -> str:
        return normalize_newlines(super().to_python(value) or "")

    def clean(self, value: Any) -> str:
        text: str = super().clean(value)
        for token in (child for each in _parse(text) for child in each.children or ()):
            address = str(token.attrs.get("href") or token.attrs.get("src", ""))
            if LACKS_SCHEME.match(address):
                problem = _(
                    "“%(address)s” would lead nowhere. Start it with https:// for another site, "
                    "mailto: for an email address, or / for this site."
                )
                raise forms.ValidationError(problem % {"address": address})
        return text

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser would cut a long paste short without a word.
        return {}


def render_markdown(text: str) -> SafeString:
    """The HTML of `text`, to be put in an element of the class `ba-prose`."""
    return _rendered(text, get_script_prefix())


@lru_cache(maxsize=128)
def _rendered(text: str, prefix: str) -> SafeString:
    text = normalize_newlines(text).removeprefix("\ufeff")
    tokens = _parse(MARK_AND_HARD_SPACE.sub(r"\1 ", text))
    _start_headings_at_h2(tokens)
    for token in tokens:
        # A table's alignment comes as an inline style, which the policy would block.
        if style := token.attrs.pop("style", None):
            token.attrs["data-align"] = str(style).removeprefix("text-align:")
        if token.children:
            token.children = _without_foreign_pictures(token.children)
        for link in token.children or ():
            if "href" in link.attrs:
                link.attrs["href"] = under_prefix(str(link.attrs["href"]), prefix)
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))


def _parse(text: str) -> list[Token]:
    """Leaves tables and references as they are typed, if they would make the page huge.

    Every short row is filled up to its table's width, and every reference repeats its address.
    """
    lines = text.split("\n")
    if max(line.count("|") for line in lines) * len(lines) <= MOST_CELLS:
        tokens = _parser.parse(text)
        inline = (child for token in tokens for child in token.children or ())
        if (
            sum(len(str(value)) for each in inline for value in each.attrs.values())
            <= MOST_IN_LINKS
        ):
            return tokens
    return _plain_parser.parse(text)


def _start_headings_at_h2(tokens: list[Token]) -> None:
    """The page has its own h1, so the text's largest heading becomes h2 and the rest follow."""
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    shift = 2 - min((int(token.tag[1]) for token in headings), default=2)
    for token in headings:
        token.tag = f"h{min(int(token.tag[1]) + shift, 6)}"


def _without_foreign_pictures(tokens: list[Token]) -> list[Token]:
    """Links to another site's picture, since loading it would tell that site of every visitor."""
    kept, open_links = [], 0
    for token in tokens:
        open_links += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        source = str(token.attrs.get("src", ""))
        if token.type != "image" or RELATIVE.match(source):
            kept.append(token)
            continue
        label = Token("text", "", 0, content=token.content or source)
        link = [Token("link_open", "a", 1, {"href": source}), label, Token("link_close", "a", -1)]
        kept += [label] if open_links else link
    return kept

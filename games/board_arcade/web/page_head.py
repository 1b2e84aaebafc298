"""Keeps a page from describing itself twice, once in a host's base template and once in ours."""

import re

# page.html puts these around what it adds to a host's <head>.
START, END = "<!-- arcade -->", "<!-- /arcade -->"
TAG = re.compile(r"""<(?:meta|link)\b(?:"[^"]*"|'[^']*'|[^'">])*>""", re.IGNORECASE)
SUBJECT = re.compile(
    r"""\s(?:name|property|rel)\s*=\s*["']?(description|canonical|og:\w+|twitter:card)\b""",
    re.IGNORECASE,
)


def described_once(html: str) -> str:
    """Drops a layout's tag where we give the same one. Ours is about this very page."""
    before, _, rest = html.partition(START)
    ours, is_found, rest = rest.partition(END)
    if not is_found:
        return html
    given = set(map(_subject, TAG.findall(ours))) - {""}

    def without_repeats(head: str) -> str:
        return TAG.sub(lambda tag: "" if _subject(tag[0]) in given else tag[0], head)

    after, end_of_head, body = rest.partition("</head>")
    return without_repeats(before) + ours + without_repeats(after) + end_of_head + body


def _subject(tag: str) -> str:
    return found[1].lower() if (found := SUBJECT.search(tag)) else ""

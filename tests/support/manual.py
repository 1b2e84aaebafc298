"""Reads examples out of docs/, so that tests run what readers copy."""

import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def manual(page):
    return (DOCS / page).read_text(encoding="utf-8")


def section(page, heading):
    """The text under a heading, up to the next heading."""
    (text,) = re.findall(rf"^#+ {re.escape(heading)}\n(.*?)(?=^#|\Z)", manual(page), re.M | re.S)
    return text


def example(page, file):
    """The code block under the line that ends by naming `file`."""
    (code,) = re.findall(rf"`{re.escape(file)}`\)?:?\n\n```\w+\n(.*?)```", manual(page), re.S)
    return code


def public_names():
    """The names in each row of site-owners/public.md, by the row's first cell."""
    rows = re.findall(
        r"^\| (.+?) \| (.+?) \|(?:.*)\n(?!\|---)", manual("site-owners/public.md"), re.M
    )
    return {kind.strip("`"): re.findall(r"`(.*?)`", names) for kind, names in rows}


def defined_in(page, file):
    names = {}
    exec(example(page, file), names)
    return names

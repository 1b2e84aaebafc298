"""Rewrites each listing's own board as plain pairs, so that it keeps the meaning that it had.

The admin always stored pairs, but a fixture could hold the text as it was pasted. This has the
reader of that time, which accepted more than the present one.
"""

import re
import unicodedata
from typing import Any

from django.db import migrations

JOINER = re.compile(r"-+>?|=?>|[\u2192\u21d2\u2794\u279c\u27a1\u27f6]")
JOINING_WORD = re.compile(r"(?<=\d) *(?:(?:up |down )?to|al?) *(?=\d)")
LABELS = re.compile(r"\b(?:snakes?|ladders?|from|to|and|serpientes?|escaleras?|del?|al?|y)\b")
PUNCTUATION = re.compile(r"""[,;:|"'`\u2018-\u201f()\[\]{}\u2022*\ufe0f]|\.0+\b|\.(?!\d)|^ *- """)
PAIR = re.compile(r"(?<!\d)(\d{1,9})(?:\s*-\s*|\s+)(\d{1,9})(?!\d)")
NO_HEADING = re.compile(r"(?:^|[,;\t])\W*\d|\d[^\d,;\t]+\d")
RANGE_IN_HEADING = re.compile(r"\b(from|to|start|end|square) *\(1-100\)")
REMARK = re.compile(r'^\s*#\s.*|^([ "]*\d+[ "]*[,;\t][ "]*\d+[ "]*)[,;\t]\D*$')
ENDS_FIRST = re.compile(
    r"\W*(?:to|end|hasta|fin|destino)(?: square)?\W+"
    r"(?:from|start|desde|inicio|origen)(?: square)?\W*"
)


def as_pairs(text: str) -> str:
    """`text` as that reader understood it. It is unchanged if the reader refused it."""
    simpler = {"Pd": "-", "Cf": ""}
    plain = unicodedata.normalize("NFKC", text).lower().replace("\u2212", "-")
    plain = "".join(simpler.get(unicodedata.category(each), each) for each in plain)
    jumps: list[str] = []
    is_reversed = False
    for typed in plain.splitlines():
        line = JOINER.sub("-", JOINING_WORD.sub("-", REMARK.sub(r"\1", typed)))
        line = RANGE_IN_HEADING.sub(r"\1", line)
        bare = LABELS.sub(" ", PUNCTUATION.sub(" ", line))
        is_reversed |= bool(ENDS_FIRST.fullmatch(line))
        if not PAIR.sub("", bare).strip():
            jumps += ["-".join(x[::-1] if is_reversed else x) for x in PAIR.findall(bare)]
        elif jumps or NO_HEADING.search(line):
            return text
    return " ".join(jumps) or text


def rewrite_boards(apps: Any, schema_editor: Any) -> None:
    listings = apps.get_model("board_arcade", "Listing")._base_manager
    rows = listings.using(schema_editor.connection.alias).filter(game="snakes")
    for pk, options in list(rows.values_list("pk", "options")):
        text = options.get("jumps") if isinstance(options, dict) else None
        if isinstance(text, str) and (pairs := as_pairs(text)) != text:
            rows.filter(pk=pk).update(options={**options, "jumps": pairs})


class Migration(migrations.Migration):
    dependencies = [("board_arcade", "0020_blanked_at_tables")]

    operations = [migrations.RunPython(rewrite_boards, migrations.RunPython.noop)]

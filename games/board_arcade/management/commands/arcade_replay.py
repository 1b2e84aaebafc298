import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from django.core.management.base import BaseCommand, CommandError

from board_arcade.engine.records.reading import BadRecord, as_text, read_document, read_documents
from board_arcade.engine.records.replaying import trace
from board_arcade.engine.records.reviewing import reviews
from board_arcade.engine.records.verifying import verify

# Invisible but harmless, and needed by Persian, Indic scripts and emoji.
JOINERS = "\u200c\u200d"


class Command(BaseCommand):
    help = "Checks the rules, the result and the dice proof of a downloaded match record."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the record's file, or - for standard input")
        output = parser.add_mutually_exclusive_group()
        output.add_argument(
            "--trace",
            action="store_true",
            help="read one record a line, and answer each with its states as one line of JSON",
        )
        output.add_argument(
            "--review",
            action="store_true",
            help="print each seat's chances, luck and costliest choices as one line of JSON",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with _open(options["file"]) as stream:
                if options["trace"]:
                    for text in read_documents(stream):
                        self.say(json.dumps(trace(text), separators=(",", ":")))
                elif options["review"]:
                    for review in reviews(stream):
                        self.say(json.dumps(review.as_json(), separators=(",", ":")))
                else:
                    for finding in verify(read_document(stream)):
                        self.say(_printable(finding))
        except BadRecord as error:
            raise CommandError(_printable(str(error))) from error
        except BrokenPipeError:
            # The reader has gone. Python would complain again when it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except OSError as error:
            raise CommandError(
                _printable(f"Cannot replay {options['file']}: {error.strerror}.")
            ) from error

    def say(self, line: str) -> None:
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(line.encode(encoding, "backslashreplace").decode(encoding))
        self.stdout.flush()


@contextmanager
def _open(name: str) -> Iterator[TextIO]:
    if name != "-":
        with Path(name).open("rb") as file, as_text(file) as text:
            yield text
    elif sys.stdin is None:
        raise CommandError("Standard input is closed.")
    else:
        text = as_text(sys.stdin.buffer)
        try:
            yield text
        finally:
            # Standard input is the caller's, and stays open.
            text.detach()


def _printable(text: str) -> str:
    """`text` with anything that could steer a terminal written as an escape."""
    return "".join(c if c.isprintable() or c in JOINERS else ascii(c)[1:-1] for c in text)

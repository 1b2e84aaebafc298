"""What can be chosen about a game: a switch, one of a list, or text that the game reads."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, ClassVar

from django.utils.translation import gettext

from .rules import BadSetup

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from .game import Setup

Options = Mapping[str, str | bool]

LONGEST_TEXT = 5000


@dataclass(frozen=True)
class Option:
    """A switch, or one of `choices` when there are any."""

    name: str
    label: StrOrPromise
    help: StrOrPromise = ""
    default: str | bool = False
    choices: Mapping[str, StrOrPromise] = field(default_factory=dict)
    needs: Options = field(default_factory=dict)
    """Values of other options without which this one is not worth offering."""
    house_rule: bool = False
    """Whether it is folded away until a player asks for it. The table shows it when it is on."""

    @property
    def is_switch(self) -> bool:
        return not self.choices

    def accepts(self, value: object) -> bool:
        if self.is_switch:
            return isinstance(value, bool)
        return isinstance(value, str) and value in self.choices

    def applies(self, options: Options) -> bool:
        return all(options[name] == value for name, value in self.needs.items())

    def is_on(self, options: Options) -> bool:
        """`options` may have been stored before the game had this one."""
        return options.get(self.name) is True

    def checked(self, value: object) -> str | bool:
        """`value` as it is stored. Raises `BadSetup`."""
        if not (isinstance(value, str | bool) and self.accepts(value)):
            raise BadSetup(
                gettext("The option “%(name)s” cannot be %(value)r.")
                % {"name": self.name, "value": value}
            )
        return value


@dataclass(frozen=True)
class TextOption(Option):
    """Text that an operator gives a listing, such as a board. Players cannot change it."""

    default: str = ""

    examples: ClassVar[Sequence[str]] = ()
    """Texts for `check_game` to play with."""
    suggest_label: ClassVar[StrOrPromise] = ""
    """Naming the button that calls `suggest` makes the admin show it."""

    def read(self, text: str) -> str:
        """The one spelling of `text` that is stored. Raises `BadSetup` with the reason.

        Stored matches pass through here again, so it must go on accepting what it has returned.
        """
        return text.strip()

    def describe(self, setup: Setup) -> Iterable[StrOrPromise]:
        """Sentences for the admin's preview, beside the drawn board."""
        return ()

    def suggest(self, chance: Random) -> str:
        raise NotImplementedError

    @property
    def is_switch(self) -> bool:
        return False

    def accepts(self, value: object) -> bool:
        return isinstance(value, str)

    def is_on(self, options: Options) -> bool:
        return options.get(self.name, self.default) != self.default

    def checked(self, value: object) -> str:
        text = str(super().checked(value))
        if len(text) > LONGEST_TEXT:
            raise BadSetup(
                gettext("“%(label)s” is longer than the limit of %(limit)d characters.")
                % {"label": self.label, "limit": LONGEST_TEXT}
            )
        if "\0" in text:
            raise BadSetup(gettext("“%(label)s” holds a null character.") % {"label": self.label})
        return self.read(text)

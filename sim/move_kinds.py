"""A game's kinds of move, from which come each move's text and its arguments as data."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

# Gives an argument from the rules and a move, or None if this move goes without it.
Reader = Callable[[Any, int], int | str | None]
ARGUMENT = re.compile(r"\{(\w+)\}")
OPTIONAL = re.compile(r"\[(.*?)\]")


@dataclass(frozen=True)
class MoveKind:
    # As in "trait {place} {card}[ replacing {trait}]". A part in brackets may be absent.
    text: str
    deed: str  # words that can follow "by" or "instead of"
    readers: Mapping[str, Reader]
    # The arguments that its event has as its target, a seat, and as its amount.
    target: str = ""
    amount: str = ""

    @property
    def name(self) -> str:
        return self.text.partition("{")[0].strip().replace(" ", "_")

    def arguments(self, rules: Any, move: int) -> dict[str, Any]:
        return {name: self.readers[name](rules, move) for name in ARGUMENT.findall(self.text)}

    def spelled(self, rules: Any, move: int) -> str:
        given = self.arguments(rules, move)

        def kept(part: re.Match[str]) -> str:
            return "" if None in map(given.get, ARGUMENT.findall(part[1])) else part[1]

        return OPTIONAL.sub(kept, self.text).format_map(given)


@dataclass(frozen=True)
class MoveKinds:
    number_of: Callable[[int], int]  # of a move's kind
    kinds: Sequence[MoveKind] | Mapping[Any, MoveKind]

    def of(self, move: int) -> MoveKind:
        return self.kinds[self.number_of(move)]

    def text(self, rules: Any, move: int) -> str:
        return self.of(move).spelled(rules, move)

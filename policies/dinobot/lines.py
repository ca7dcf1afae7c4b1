"""An action or a line of a list is a word, or a table with that word and its condition."""

from typing import Any, NamedTuple

from sim.files import Document

DO, PREFER = "do", "prefer"


class Item(NamedTuple):
    word: str
    when: str | None = None

    def __str__(self) -> str:
        return f"{self.word} when {self.when}" if self.when else self.word

    def written(self, key: str) -> str | Document:
        return {key: self.word, "when": self.when} if self.when else self.word


def items_of(written: Any) -> list[Item]:
    return [
        Item(one) if isinstance(one, str) else Item(one.get(DO) or one[PREFER], one.get("when"))
        for one in written
    ]

"""The rules that may move, and how large a change of them is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sim.errors import InputError, located
from sim.files import Document, tidy
from sim.options import full_key, value_at, with_changes
from sim.rulebook import Rulebook, whole_rules

MOST_KEYS, MOST_VALUES = 40, 1001
WHOLE_RANGE = re.compile(r"\s*([-+]?\d{1,9})\s*(?:\.\.|…)\s*([-+]?\d{1,9})\s*")

Setting = tuple[int, ...]  # for each varied key, the index of its value


class VariedKey(NamedTuple):
    key: str
    values: list[Any]  # with the one that it has now
    start: int
    is_ordered: bool


class SearchSpace:
    def __init__(self, rulebook: Rulebook, vary: Mapping[str, Sequence[Any] | str]) -> None:
        if not 1 <= len(vary) <= MOST_KEYS:
            raise InputError(f"vary from 1 to {MOST_KEYS} keys, not {len(vary)}")
        self._rulebook = rulebook
        self.all = [self._varied(key, values) for key, values in vary.items()]
        self.start: Setting = tuple(varied.start for varied in self.all)
        keys = [varied.key for varied in self.all]
        for key in keys:
            if sum(f"{other}.".startswith(f"{key}.") for other in keys) > 1:
                raise InputError(f"{key} is varied twice")

    def _varied(self, given: str, listed: Sequence[Any] | str) -> VariedKey:
        key = full_key(self._rulebook.document, given, "key to vary")
        if isinstance(listed, str) and (ends := WHOLE_RANGE.fullmatch(listed)):
            listed = range(int(ends[1]), int(ends[2]) + 1)
        if isinstance(listed, str) or not hasattr(listed, "__len__") or len(listed) == 0:
            raise InputError(f"{key} needs a list of values, or whole numbers LOW..HIGH that rise")
        if len(listed) > MOST_VALUES:
            raise InputError(f"{key} may have at most {MOST_VALUES:,} values")
        now = value_at(self._rulebook.document, key)
        values = [now]
        for value in tidy({"values": list(listed)}, "vary")["values"]:
            with located("--vary"):
                checked = value_at(self._changed({key: value}).document, key)
            if checked not in values:
                values.append(checked)
        if len(values) == 1:
            raise InputError(f"{key} needs a value other than the one that it has")
        is_ordered = all(type(value) in (int, float) for value in values)
        values = sorted(values) if is_ordered else values
        return VariedKey(key, values, values.index(now), is_ordered)

    def _changed(self, changes: Document) -> Rulebook:
        document = with_changes(self._rulebook.document, changes, "rules key")
        return whole_rules(self._rulebook.game, document, "the rules")

    def moved(self, setting: Setting) -> list[int]:
        return [number for number, varied in enumerate(self.all) if setting[number] != varied.start]

    def changes(self, setting: Setting) -> Document:
        moved = ((self.all[number], setting[number]) for number in self.moved(setting))
        return {varied.key: varied.values[index] for varied, index in moved}

    def rulebook(self, setting: Setting) -> Rulebook | None:
        """None where the values, each legal alone, do not go together."""
        try:
            return self._changed(self.changes(setting))
        except InputError:
            return None

    def size(self, setting: Setting) -> float:
        """Below 1. Fewer keys are a smaller change, and then shorter moves of them."""
        moved, reach = self.moved(setting), 0.0
        for number in moved:
            varied = self.all[number]
            reach += abs(setting[number] - varied.start) / len(varied.values) * varied.is_ordered
        return (len(moved) + reach / max(len(moved), 1)) / (len(self.all) + 1)

    def put_back(self, setting: Setting, number: int) -> Setting:
        return _with(setting, number, self.start[number])

    def neighbours(self, setting: Setting) -> Iterator[Setting]:
        for number, varied in enumerate(self.all):
            near = {setting[number] - 1, setting[number] + 1, varied.start}
            for index in range(len(varied.values)):
                if index != setting[number] and (index in near or not varied.is_ordered):
                    yield _with(setting, number, index)


def _with(setting: Setting, number: int, index: int) -> Setting:
    return (*setting[:number], index, *setting[number + 1 :])

"""`when`: quantities compared with whole numbers, and joined by `and`."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from policies.dinobot.records import MAX_CLAUSES, Condition, Note, note
from sim.errors import InputError, known, normal, quoted
from sim.jit import generic, kernel, outlined

LARGEST = 9999
HOLDS = -1
CLAUSE = re.compile(r"([a-z][a-z_]*?)_?(<=|>=|==|<|>|=)_?([+-]?)_?([0-9]{1,4})")
SPELLINGS = {"turn": "round"}
SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "–": "-"})


class Clause(NamedTuple):
    quantity: str
    sign: str
    number: int

    def __str__(self) -> str:
        return f"{self.quantity} {self.sign} {self.number}"

    @property
    def bounds(self) -> tuple[int, int]:
        low = {">": self.number + 1, ">=": self.number, "=": self.number}
        high = {"<": self.number - 1, "<=": self.number, "=": self.number}
        return low.get(self.sign, -2 * LARGEST), high.get(self.sign, 2 * LARGEST)


def clauses_of(text: str | None, quantities: Sequence[str]) -> list[Clause]:
    if text is None:
        return []
    clauses = []
    for part in normal(text.translate(SIGNS)).split("_and_"):
        found = CLAUSE.fullmatch(part)
        if found is None:
            raise InputError(
                f"{quoted(text)} is no condition. Write a quantity, one of < <= = >= >, and a "
                f"whole number up to {LARGEST}, as in 'lead <= -5 and round > 2'"
            )
        name = known(found[1], [*quantities, *SPELLINGS], "quantity")
        sign = "=" if found[2] == "==" else found[2]
        clauses.append(Clause(SPELLINGS.get(name, name), sign, int(found[3] + found[4])))
    if len(clauses) > MAX_CLAUSES:
        raise InputError(f"a condition has at most {MAX_CLAUSES} parts")
    return clauses


def condition_text(clauses: Sequence[Clause]) -> str:
    return " and ".join(map(str, clauses))


def build_condition(text: str | None, quantities: Sequence[str]) -> Condition:
    condition, clauses = Condition(), clauses_of(text, quantities)
    condition.count = len(clauses)
    for built, clause in zip(condition.clauses, clauses, strict=False):
        built.quantity = quantities.index(clause.quantity)
        built.low, built.high = clause.bounds
    return condition


def _measure(number: int, view: Any, rules: Any) -> int:
    """The quantity of this number."""
    raise NotImplementedError


measure = generic(_measure, on=1)


@kernel
def holds(view: Any, context: Any, condition: Condition) -> bool:
    return condition.count == 0 or failing(view, context, condition) == HOLDS


@outlined
def failing(view: Any, context: Any, condition: Condition) -> int:
    """The first quantity that breaks the condition, or `HOLDS`."""
    for index in range(condition.count):
        clause = condition.clauses[index]
        value = context.scratch.measured = measure(clause.quantity, view, context.rules)
        if not clause.low <= value <= clause.high:
            return clause.quantity
    return HOLDS


@outlined
def check(
    view: Any, context: Any, condition: Condition, kind: int, first: int, second: int
) -> bool:
    """Whether a condition holds. It counts as a line read, and leaves this note if it fails."""
    context.scratch.lines_read += 1
    quantity = failing(view, context, condition)
    if quantity != HOLDS:
        note(context, kind, first, second)
        note(context, Note.MEASURED, quantity, context.scratch.measured)
    return quantity == HOLDS

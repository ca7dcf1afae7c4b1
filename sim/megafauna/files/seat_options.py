"""The options of a seat: an automa's privileges, and what `balance` gives or denies."""

from typing import Annotated, Self

from pydantic import model_validator

from sim.errors import InputError
from sim.megafauna.names import ORGAN_WORDS, Level, Shape
from sim.megafauna.rules import Rules
from sim.schema import Section, one_of, switch

GIFTS = ["none", *ORGAN_WORDS]
DENIALS = ["none", *Shape.words()[1:]]


class SeatOptions(Section):
    automa: bool = switch(False)
    level: Annotated[str, one_of(Level.words(), "level")] = "normal"
    gift: Annotated[str, one_of(GIFTS, "colour")] = "none"
    deny: Annotated[str, one_of(DENIALS, "shape")] = "none"

    @model_validator(mode="after")
    def _only_an_automa_has_a_level(self) -> Self:
        if self.level != "normal" and not self.automa:
            raise InputError("a level needs automa=true")
        return self


def role(options: SeatOptions, rules: Rules) -> int:
    """The options in one integer, four bits each."""
    parts = (
        options.automa,
        Level.named(options.level),
        GIFTS.index(options.gift),
        DENIALS.index(options.deny),
    )
    return sum(part << 4 * index for index, part in enumerate(parts))

"""The options of a seat: an automa's privileges, and what `balance` gives or denies."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sim.errors import InputError
from sim.levels import FEWEST_POINTS, LEVELS, MOST_POINTS, Bonuses, LevelName
from sim.megafauna.files.rules_file import OrganName
from sim.megafauna.names import ORGAN_WORDS, Shape
from sim.megafauna.rules import MAX_EXTRA_ACTIONS, Rules
from sim.megafauna.setup import OWN_LEVEL
from sim.schema import Section, one_of, switch, whole

GIFTS = ["none", *ORGAN_WORDS]
DENIALS = ["none", *Shape.words()[1:]]
CUBES = ["blue", "green", "white"]
BONUSES = Bonuses(
    "fossils",
    [
        *({"cubes": CUBES[:count], "actions": 0} for count in range(len(CUBES) + 1)),
        *({"cubes": CUBES, "actions": actions} for actions in (1, 2)),
    ],
)


class Bonus(Section):
    cubes: list[OrganName] = Field(default=[], max_length=15)  # on its first species
    actions: int = whole(0, MAX_EXTRA_ACTIONS, 0)  # more in every turn
    fossils: int = whole(FEWEST_POINTS, MOST_POINTS, 0)


class SeatOptions(Section):
    automa: bool = switch(False)
    level: LevelName = "normal"
    gift: Annotated[str, one_of(GIFTS, "colour")] = "none"
    deny: Annotated[str, one_of(DENIALS, "shape")] = "none"
    levels: dict[LevelName, Bonus] = {}  # each in place of the rules' own

    @model_validator(mode="after")
    def _only_an_automa_has_a_level(self) -> Self:
        if (self.level != "normal" or self.levels) and not self.automa:
            raise InputError("a level needs automa=true")
        return self


def role(options: SeatOptions, rules: Rules) -> int:
    """The options in one integer, four bits each, and above them the fossils."""
    bonus = options.levels.get(options.level, Bonus())
    parts = (
        options.automa,
        OWN_LEVEL if options.level in options.levels else LEVELS.index(options.level),
        GIFTS.index(options.gift),
        DENIALS.index(options.deny),
        bonus.actions,
        *map(bonus.cubes.count, ORGAN_WORDS),
        bonus.fossils,
    )
    return sum(part << 4 * index for index, part in enumerate(parts))

"""The options of a seat: an automa's bonuses, and what `balance` gives."""

from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from sim.errors import InputError, normal
from sim.evolution.files.words import trait_named
from sim.evolution.rules import MAX_EXTRA_CARDS, Rules
from sim.levels import FEWEST_POINTS, MOST_POINTS, Bonuses, LevelName
from sim.schema import Section, as_text, whole

Gift = Annotated[str, BeforeValidator(lambda given: normal(as_text(given)))]
BONUSES = Bonuses("food", [{"cards": cards} for cards in range(4)])


class Bonus(Section):
    cards: int = whole(0, MAX_EXTRA_CARDS, 0)  # more in every deal
    food: int = whole(FEWEST_POINTS, MOST_POINTS, 0)  # in its bag at the start


class SeatOptions(Section):
    gift: Gift = "none"
    second_gift: Gift = "none"
    level: LevelName = "normal"
    levels: dict[LevelName, Bonus] = {}

    @model_validator(mode="after")
    def _has_its_level(self) -> Self:
        if self.level not in (self.levels or ["normal"]):
            raise InputError(f"its levels have no '{self.level}'; `dinolab solo` finds all three")
        return self


def role(options: SeatOptions, rules: Rules) -> int:
    """The options in one integer: a byte for each gift and for the cards, and then the food."""
    gifts = [gift for gift in (options.gift, options.second_gift) if gift != "none"]
    bonus = options.levels.get(options.level, Bonus())
    given = sum(trait_named(rules, gift) << 8 * index for index, gift in enumerate(gifts))
    return given | bonus.cards << 16 | bonus.food << 24

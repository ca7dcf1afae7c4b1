"""What an Evolution rules file may hold, and the record that is made of it."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from sim.errors import InputError, known, located
from sim.evolution.cards import MAX_CARDS, make_card, push
from sim.evolution.files.own_traits import OwnTraitEntry, add_own_traits, check_own_traits
from sim.evolution.rules import MAX_FAT_PER_SIZE, MAX_FOOD_NUMBER, MAX_STAT, Rules
from sim.evolution.state import MAX_ROW, MAX_TRAITS
from sim.evolution.traits import TRAITS, Trait
from sim.files import Document
from sim.game import MAX_SEATS
from sim.jit import fill, only
from sim.schema import Section, one_of, switch, whole

USUAL_SEATS = 4


class DealSection(Section):
    cards: int = whole(1, MAX_STAT)  # at least one, or the deck might never run out
    cards_per_species: int = whole(0, MAX_STAT)


class LakeSection(Section):
    start: int = whole(0, 1000)


class SpeciesSection(Section):
    max_size: int = whole(1, MAX_STAT)
    max_population: int = whole(1, MAX_STAT)
    max_traits: int = whole(0, MAX_TRAITS)
    max_in_row: int = whole(1, MAX_ROW)
    start_size: int = whole(1, MAX_STAT)
    start_population: int = whole(1, MAX_STAT)

    @model_validator(mode="after")
    def _starts_within_limits(self) -> Self:
        if self.start_size > self.max_size:
            raise InputError("start_size is above max_size")
        if self.start_population > self.max_population:
            raise InputError("start_population is above max_population")
        return self


class TwoPlayersSection(Section):
    max_traits: int = whole(0, MAX_TRAITS)
    set_aside: int = whole(0, MAX_CARDS)


class ScoreSection(Section):
    food: int = whole(0, MAX_STAT)
    population: int = whole(0, MAX_STAT)
    trait: int = whole(0, MAX_STAT)


class CarnivoreNumbers(Section):
    extra_meat: int = whole(0, MAX_STAT, 0)
    size_margin: int = whole(-MAX_STAT, MAX_STAT, 1)


class OwnTraits(BaseModel):
    """A name that the base game lacks makes a trait."""

    model_config = ConfigDict(extra="allow", defer_build=True)
    __pydantic_extra__: dict[str, OwnTraitEntry]

    @model_validator(mode="before")
    @classmethod
    def _has_room_for_them(cls, given: Any) -> Any:
        if isinstance(given, dict):
            check_own_traits({key: given[key] for key in given if key not in cls.model_fields})
        return given


def _numbers_of(trait: Trait) -> tuple[type[Section], object]:
    if trait == Trait.CARNIVORE:
        return CarnivoreNumbers, CarnivoreNumbers()
    highest = MAX_FAT_PER_SIZE if trait == Trait.FAT_TISSUE else MAX_STAT
    fields: dict[str, Any] = {key: (int, whole(0, highest)) for key in TRAITS[trait].numbers}
    return create_model("Numbers", __base__=Section, **fields), ...


_NUMBERS: dict[str, Any] = {one.word: _numbers_of(one) for one in Trait if TRAITS[one].numbers}
TraitsSection: Any = create_model("TraitsSection", __base__=OwnTraits, **_NUMBERS)
FoodNumber = Annotated[int, whole(-MAX_FOOD_NUMBER, MAX_FOOD_NUMBER)]


class RulesFile(Section):
    simultaneous: bool = switch()
    late_reshuffle: Annotated[str, one_of(["this_round", "next_round"], "choice")]
    tie_break: bool = switch()
    head_start: list[Annotated[int, whole(0, 1000)]] = Field(max_length=MAX_SEATS)
    deal: DealSection
    lake: LakeSection
    species: SpeciesSection
    two_players: TwoPlayersSection
    score: ScoreSection
    traits: TraitsSection
    deck: dict[str, list[FoodNumber]]

    @property
    def trait_words(self) -> list[str]:
        return [*Trait.words(), *self.traits.model_extra]

    @model_validator(mode="after")
    def _names_only_its_traits(self) -> Self:
        for name in self.deck:
            with located(f"deck.{name}"):
                known(name, self.trait_words, "trait")
        for name, entry in self.traits.model_extra.items():
            if entry.attacker_needs is not None:
                with located(f"traits.{name}.attacker_needs"):
                    entry.attacker_needs = known(entry.attacker_needs, self.trait_words, "trait")
        return self

    @model_validator(mode="after")
    def _deck_fits(self) -> Self:
        cards = sum(map(len, self.deck.values()))
        if not 1 <= cards <= MAX_CARDS:
            raise InputError(f"deck: it has {cards} cards, and must have 1 to {MAX_CARDS}")
        if self.two_players.set_aside >= cards:
            raise InputError(f"two_players.set_aside must leave some of the deck's {cards} cards")
        return self


def build_rules(file: RulesFile) -> Rules:
    rules = Rules(
        simultaneous=file.simultaneous,
        reshuffle_ends_next_round=file.late_reshuffle == "next_round",
        tie_break=file.tie_break,
        cards_dealt=file.deal.cards,
        cards_per_species=file.deal.cards_per_species,
        start_lake=file.lake.start,
        **file.species.model_dump(),
        two_player_max_traits=file.two_players.max_traits,
        two_player_set_aside=file.two_players.set_aside,
        food_points=file.score.food,
        population_points=file.score.population,
        trait_points=file.score.trait,
        deck_food=sum(map(sum, file.deck.values())),
    )
    fill(rules.head_start, file.head_start)
    all_points = sum(points for _, points in file.score) or 1
    for source, points in file.score:
        setattr(rules, f"{source}_worth", 3 * points / all_points)
    for trait, printed in TRAITS.items():
        rules.families[printed.family] |= only(trait)
        rules.can_be_ignored |= only(trait) * printed.can_be_ignored
        for key, field in printed.numbers.items():
            setattr(rules, field, getattr(getattr(file.traits, trait.word), key))
    rules.armour = only(Trait.HARD_SHELL)
    add_own_traits(rules, file.traits.model_extra, file.trait_words)
    for number, word in enumerate(file.trait_words, 1):
        for food in sorted(file.deck.get(word, [])):
            push(rules.deck, make_card(number, food))
    return rules


def cautions(document: Document) -> list[str]:
    found = [
        f"The trait {name} has no cards. Give their food numbers under [deck], as {name} = [1, 2]."
        for name in document["traits"]
        if name not in document["deck"]
    ]
    foods = [food for pile in document["deck"].values() for food in pile]
    dealt = document["deal"]["cards"] + document["deal"]["cards_per_species"]
    if len(foods) < 2 * USUAL_SEATS * dealt:
        found.append(
            f"The deck has only {len(foods)} cards, so a game of {USUAL_SEATS} players ends "
            "within two rounds."
        )
    if max(foods) <= 0:
        found.append("No card has a food number above 0, so the lake never fills.")
    return found

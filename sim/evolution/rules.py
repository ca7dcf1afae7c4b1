"""The rules file: its limits, and the record that the kernel reads it from."""

from typing import Annotated, Any, Self

from pydantic import Field, create_model, model_validator

from sim.errors import InputError
from sim.evolution.cards import MAX_CARDS, Cards, Trait, make_card, push
from sim.evolution.state import MAX_ROW, MAX_TRAITS
from sim.game import MAX_SEATS
from sim.jit import Array, Bool, Int8, Int16, Record, fill, kernel, record
from sim.schema import Section, one_of, switch, whole

MAX_STAT = 20  # of a size, a population or a trait's number
MAX_FAT_PER_SIZE = 5
MAX_FOOD_NUMBER = 99


@record
class Rules(Record):
    simultaneous: Bool
    reshuffle_ends_next_round: Bool
    tie_break: Bool
    cards_dealt: Int8
    cards_per_species: Int8
    max_size: Int8
    max_population: Int8
    max_traits: Int8
    max_in_row: Int8
    start_size: Int8
    start_population: Int8
    two_player_max_traits: Int8
    food_points: Int8
    population_points: Int8
    trait_points: Int8
    cooperation_food: Int8
    fat_per_size: Int8
    fertile_population: Int8
    foraging_plants: Int8
    hard_shell_size: Int8
    horns_damage: Int8
    intelligence_plants: Int8
    long_neck_plants: Int8
    pack_hunting_size: Int8
    scavenger_meat: Int8
    two_player_set_aside: Int16
    start_lake: Int16
    deck_food: Int16  # the sum of all the food numbers
    head_start: Annotated[Array[Int16], MAX_SEATS]
    deck: Cards


@kernel
def trait_limit(rules: Rules, seats: int) -> int:
    return rules.two_player_max_traits if seats == 2 else rules.max_traits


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


def _effect(number: str, highest: int = MAX_STAT) -> tuple[type[Section], object]:
    fields: dict[str, Any] = {number: (int, whole(0, highest))}
    return create_model("Effect", __base__=Section, **fields), ...


_EFFECTS: dict[str, Any] = {
    "cooperation": _effect("food"),
    "fat_tissue": _effect("per_size", MAX_FAT_PER_SIZE),
    "fertile": _effect("population"),
    "foraging": _effect("plants"),
    "hard_shell": _effect("size"),
    "horns": _effect("damage"),
    "intelligence": _effect("plants"),
    "long_neck": _effect("plants"),
    "pack_hunting": _effect("size"),
    "scavenger": _effect("meat"),
}
TraitsSection: Any = create_model("TraitsSection", __base__=Section, **_EFFECTS)
TraitName = Annotated[str, one_of(Trait.words(), "trait")]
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
    deck: dict[TraitName, list[FoodNumber]]

    @model_validator(mode="after")
    def _deck_fits(self) -> Self:
        cards = sum(map(len, self.deck.values()))
        if not 1 <= cards <= MAX_CARDS:
            raise InputError(f"deck: it has {cards} cards, and must have 1 to {MAX_CARDS}")
        if self.two_players.set_aside >= cards:
            raise InputError(f"two_players.set_aside must leave some of the deck's {cards} cards")
        return self


def build_rules(file: RulesFile) -> Rules:
    traits = file.traits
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
        cooperation_food=traits.cooperation.food,
        fat_per_size=traits.fat_tissue.per_size,
        fertile_population=traits.fertile.population,
        foraging_plants=traits.foraging.plants,
        hard_shell_size=traits.hard_shell.size,
        horns_damage=traits.horns.damage,
        intelligence_plants=traits.intelligence.plants,
        long_neck_plants=traits.long_neck.plants,
        pack_hunting_size=traits.pack_hunting.size,
        scavenger_meat=traits.scavenger.meat,
        deck_food=sum(map(sum, file.deck.values())),
    )
    fill(rules.head_start, file.head_start)
    for trait in Trait:
        for food in sorted(file.deck[trait.word]):
            push(rules.deck, make_card(trait, food))
    return rules

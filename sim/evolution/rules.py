"""The rules as the kernel reads them, and their limits."""

from typing import Annotated

from sim.evolution.cards import Cards
from sim.evolution.traits import FIRST_OWN_TRAIT, MAX_OWN_TRAITS, Family
from sim.game import MAX_SEATS
from sim.jit import Array, Bool, Code, Float, Int8, Int16, Int32, Record, kernel, record

MAX_STAT = 20  # of a size, a population or a trait's number
MAX_FAT_PER_SIZE = 5
MAX_FOOD_NUMBER = 99
MAX_EXTRA_CARDS = 10
MAX_EFFECTS = 4  # of one trait
MAX_NAME = 40  # bytes


class When(Code):
    BEFORE_FEEDING = 0
    GRAZES = 1
    FULL = 2
    ATTACKS = 3
    ATTACKED = 4
    ANY_ATTACK = 5
    AFTER_FEEDING = 6


class Condition(Code):
    ALWAYS = 0
    LAKE_EMPTY = 1
    LAKE_HAS_PLANTS = 2
    HERBIVORE = 3
    CARNIVORE = 4
    HUNGRY = 5
    FED = 6


class Who(Code):
    SELF = 0
    LEFT = 1
    RIGHT = 2
    ATTACKER = 3
    PREY = 4


@record
class Effect(Record):
    trait: Int8
    when: Int8
    condition: Int8
    who: Int8
    plants: Int8
    meat: Int8
    graze: Int8
    population: Int8
    size: Int8
    lake: Int8
    cards: Int8
    new_species: Bool
    rest: Bool


@record
class OwnTrait(Record):
    attack_size: Int8
    defence_size: Int8
    attacker_needs: Int8  # or `NO_TRAIT`
    spared: Int8
    likeness: Int8  # the trait of the base game that does most nearly the same
    name: Annotated[Array[Int8], MAX_NAME]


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
    extra_meat: Int8
    size_margin: Int8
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
    # The points again, scaled to a mean of 1, so that a policy plays alike in any unit.
    food_worth: Float
    population_worth: Float
    trait_worth: Float

    # Sets of traits.
    families: Annotated[Array[Int32], len(Family)]
    can_be_ignored: Int32
    armour: Int32  # that add to a size in defence
    own_traits: Int32
    with_attack_size: Int32
    with_defence_size: Int32
    with_attacker_needs: Int32
    with_spared: Int32
    acting: Annotated[Array[Int32], len(When)]

    deck: Cards
    own: Annotated[Array[OwnTrait], MAX_OWN_TRAITS]
    effect_count: Int8
    effects: Annotated[Array[Effect], MAX_OWN_TRAITS * MAX_EFFECTS]  # in the order written


@kernel
def own_trait(rules: Rules, trait: int) -> OwnTrait:
    return rules.own[trait - FIRST_OWN_TRAIT]


@kernel
def trait_limit(rules: Rules, seats: int) -> int:
    return rules.two_player_max_traits if seats == 2 else rules.max_traits

"""The traits of the base game, in one table. A rules file may add its own after them."""

from typing import NamedTuple

from sim.jit import Code


class Trait(Code):
    AMBUSH = 1
    BURROWING = 2
    CARNIVORE = 3
    CLIMBING = 4
    COOPERATION = 5
    DEFENSIVE_HERDING = 6
    FAT_TISSUE = 7
    FERTILE = 8
    FORAGING = 9
    HARD_SHELL = 10
    HORNS = 11
    INTELLIGENCE = 12
    LONG_NECK = 13
    PACK_HUNTING = 14
    SCAVENGER = 15
    SYMBIOSIS = 16
    WARNING_CALL = 17
    BLANK = 18


class Family(Code):
    """Dinobot's colours: to hunt, to defend, to feed and to breed."""

    RED = 0
    YELLOW = 1
    GREEN = 2
    BLUE = 3


class Printed(NamedTuple):
    family: Family
    # Its numbers: each one's key in the rules file, and its field in `Rules`.
    numbers: dict[str, str] = {}
    can_be_ignored: bool = False  # by Intelligence


RED, YELLOW, GREEN, BLUE = Family
TRAITS = {
    Trait.AMBUSH: Printed(RED),
    Trait.BURROWING: Printed(YELLOW, can_be_ignored=True),
    Trait.CARNIVORE: Printed(RED, {"extra_meat": "extra_meat", "size_margin": "size_margin"}),
    Trait.CLIMBING: Printed(YELLOW, can_be_ignored=True),
    Trait.COOPERATION: Printed(GREEN, {"food": "cooperation_food"}),
    Trait.DEFENSIVE_HERDING: Printed(YELLOW, can_be_ignored=True),
    Trait.FAT_TISSUE: Printed(BLUE, {"per_size": "fat_per_size"}),
    Trait.FERTILE: Printed(BLUE, {"population": "fertile_population"}),
    Trait.FORAGING: Printed(GREEN, {"plants": "foraging_plants"}),
    Trait.HARD_SHELL: Printed(YELLOW, {"size": "hard_shell_size"}, can_be_ignored=True),
    Trait.HORNS: Printed(YELLOW, {"damage": "horns_damage"}, can_be_ignored=True),
    Trait.INTELLIGENCE: Printed(RED, {"plants": "intelligence_plants"}),
    Trait.LONG_NECK: Printed(GREEN, {"plants": "long_neck_plants"}),
    Trait.PACK_HUNTING: Printed(RED, {"size": "pack_hunting_size"}),
    Trait.SCAVENGER: Printed(GREEN, {"meat": "scavenger_meat"}),
    Trait.SYMBIOSIS: Printed(YELLOW, can_be_ignored=True),
    Trait.WARNING_CALL: Printed(YELLOW, can_be_ignored=True),
    Trait.BLANK: Printed(YELLOW),
}

NO_TRAIT = 0
FIRST_OWN_TRAIT = len(Trait) + 1
MAX_OWN_TRAITS = 12  # so that a set of traits fits 31 bits
TRAIT_NUMBERS = FIRST_OWN_TRAIT + MAX_OWN_TRAITS

"""What a bot reads of Evolution: its `View`, its moves and its `Rules`."""

from typing import TypeAlias

from policies.plugins.context import Context as AnyContext
from sim.evolution.cards import (
    FACE_DOWN as FACE_DOWN,
    NO_CARD as NO_CARD,
    food_of as food_of,
    trait_of as trait_of,
)
from sim.evolution.defences import can_attack as can_attack
from sim.evolution.moves import (
    Kind as Kind,
    Side as Side,
    card_of as card_of,
    kind_of as kind_of,
    other_trait_of as other_trait_of,
    place_of as place_of,
    prey_place_of as prey_place_of,
    prey_seat_of as prey_seat_of,
    side_of as side_of,
)
from sim.evolution.rules import Rules as Rules
from sim.evolution.species import has as has, hunger as hunger
from sim.evolution.state import Phase as Phase
from sim.evolution.traits import NO_TRAIT as NO_TRAIT, Trait as Trait
from sim.evolution.view import View as View

Context: TypeAlias = AnyContext[Rules]

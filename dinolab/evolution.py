"""What a bot reads of Evolution: its `View`, its moves and its `Rules`."""

from typing import TypeAlias

from policies.plugins.context import Context as AnyContext
from sim.evolution.cards import FACE_DOWN, NO_CARD, food_of, trait_of
from sim.evolution.defences import can_attack
from sim.evolution.moves import (
    Kind,
    Side,
    card_of,
    kind_of,
    other_trait_of,
    place_of,
    prey_place_of,
    prey_seat_of,
    side_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger
from sim.evolution.state import Phase
from sim.evolution.traits import NO_TRAIT, Trait
from sim.evolution.view import View

Context: TypeAlias = AnyContext[Rules]

__all__ = [
    "FACE_DOWN",
    "NO_CARD",
    "NO_TRAIT",
    "Context",
    "Kind",
    "Phase",
    "Rules",
    "Side",
    "Trait",
    "View",
    "can_attack",
    "card_of",
    "food_of",
    "has",
    "hunger",
    "kind_of",
    "other_trait_of",
    "place_of",
    "prey_place_of",
    "prey_seat_of",
    "side_of",
    "trait_of",
]

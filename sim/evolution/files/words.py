"""Traits, cards and moves as text."""

from functools import partial

from sim.errors import known
from sim.evolution.cards import food_of, trait_of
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
from sim.evolution.traits import FIRST_OWN_TRAIT, NO_TRAIT, Trait
from sim.jit import members
from sim.move_kinds import MoveKind, MoveKinds, Reader


def trait_word(rules: Rules, trait: int) -> str:
    if trait < FIRST_OWN_TRAIT:
        return Trait(trait).word
    return bytes(rules.own[trait - FIRST_OWN_TRAIT].name).rstrip(b"\0").decode()


def trait_title(rules: Rules, trait: int) -> str:
    return trait_word(rules, trait).replace("_", " ").title()


def trait_words(rules: Rules) -> list[str]:
    """In the order of their numbers, from 1."""
    return [trait_word(rules, trait) for trait in (*Trait, *members(rules.own_traits))]


def trait_named(rules: Rules, name: str) -> int:
    words = trait_words(rules)
    return 1 + words.index(known(name, words, "trait"))


def card_text(rules: Rules, card: int) -> str:
    return f"{trait_word(rules, trait_of(card))}:{food_of(card)}"


def _other_trait(rules: Rules, move: int) -> str | None:
    return None if other_trait_of(move) == NO_TRAIT else trait_word(rules, other_trait_of(move))


ARGUMENTS: dict[str, Reader] = {
    "place": lambda rules, move: place_of(move),
    "card": lambda rules, move: card_text(rules, card_of(move)),
    "side": lambda rules, move: Side(side_of(move)).word,
    "trait": _other_trait,
    "prey_seat": lambda rules, move: prey_seat_of(move),
    "prey_place": lambda rules, move: prey_place_of(move),
}
_kind = partial(MoveKind, readers=ARGUMENTS, target="prey_seat")
MOVES = MoveKinds(
    kind_of,
    {
        Kind.FOOD: _kind("food {card}", "laying a food card"),
        Kind.POPULATE: _kind("populate {place} {card}", "adding population"),
        Kind.GROW: _kind("grow {place} {card}", "adding size"),
        Kind.SPECIATE: _kind("speciate {side} {card}", "founding a species"),
        Kind.TRAIT: _kind("trait {place} {card}[ replacing {trait}]", "playing a trait"),
        Kind.DONE: _kind("done", "keeping its cards"),
        Kind.GRAZE: _kind("graze {place}", "grazing"),
        Kind.ATTACK: _kind("attack {place} {prey_seat}.{prey_place}", "attacking"),
        Kind.INTELLIGENCE: _kind(
            "intelligence {place} {card}[ ignoring {trait}]", "using Intelligence"
        ),
        Kind.PASS: _kind("pass", "passing"),
    },
)

"""Traits, cards and moves as text."""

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


def move_text(rules: Rules, move: int) -> str:
    kind, place = Kind(kind_of(move)), place_of(move)
    match kind:
        case Kind.DONE | Kind.PASS:
            return kind.word
        case Kind.GRAZE:
            return f"graze {place}"
        case Kind.ATTACK:
            return f"attack {place} {prey_seat_of(move)}.{prey_place_of(move)}"
        case Kind.FOOD:
            return f"food {card_text(rules, card_of(move))}"
        case Kind.SPECIATE:
            return f"speciate {Side(side_of(move)).word} {card_text(rules, card_of(move))}"
    text = f"{kind.word} {place} {card_text(rules, card_of(move))}"
    if other_trait_of(move) == NO_TRAIT:
        return text
    link = "replacing" if kind == Kind.TRAIT else "ignoring"
    return f"{text} {link} {trait_word(rules, other_trait_of(move))}"

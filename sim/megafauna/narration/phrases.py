"""Hexes, cards and icons as people say them."""

from sim.megafauna.files.words import card_name
from sim.megafauna.names import (
    NONE,
    ORGAN_WORDS,
    SPOTS,
    Colour,
    Craton,
    Disk,
    Icon,
    Reservoir,
    Shape,
    Spot,
    Terrain,
)
from sim.megafauna.rules import EventIcon, Rules
from sim.narration import listed

SPOT_NAMES = [
    "centre",
    "north",
    "north-east",
    "south-east",
    "south",
    "south-west",
    "north-west",
    "north offshore",
    "south offshore",
]
SHAPE_NAMES = [*Shape.words()[:-1], "armored species"]
RESERVOIR_NAMES = {
    Reservoir.ATMOSPHERE: "the atmosphere",
    Reservoir.OXYGEN: "the oxygen",
    Reservoir.CLOUDS: "the clouds",
}


def craton_name(craton: int) -> str:
    return Craton(craton).word.capitalize()


def hex_name(hex_: int) -> str:
    return f"{craton_name(hex_ // SPOTS)} {SPOT_NAMES[Spot(hex_ % SPOTS)]}"


def card_title(rules: Rules, card: int) -> str:
    return card_name(rules, card) or f"a {Colour(rules.cards[card].colour).word} card"


def promotion_words(rules: Rules, promotion: int) -> str:
    card = rules.cards[promotion]
    parts = [
        f"{count} {word}" for word, count in zip(ORGAN_WORDS, card.cubes, strict=True) if count
    ]
    if card.emotion != NONE:
        parts.append(f"half a {Colour(card.emotion).word} emotion")
    return listed(parts) or "nothing"


def icon_words(icon: EventIcon) -> str:
    match icon.icon:
        case Icon.DRIFT:
            way = "north" if icon.detail < 0 else "south"
            return f"{craton_name(icon.subject)} drifts {abs(icon.detail)} {way}"
        case Icon.COLLIDE:
            return f"{craton_name(icon.subject)} collides"
        case Icon.RIFT:
            return f"{craton_name(icon.subject)} rifts"
        case Icon.PLACE:
            where = (
                "offshore" if icon.detail == Terrain.OFFSHORE else f"on {Terrain(icon.detail).word}"
            )
            return f"a {Disk(icon.subject).word} disk {where}"
        case Icon.RELEASE:
            return f"a {Disk(icon.subject).word} disk is released" + (
                " (gun)" if icon.detail else ""
            )
        case Icon.RADIATION:
            return f"{Colour(icon.subject).word} radiation"
    return f"a {Icon(icon.icon).word}"


def event_words(rules: Rules, number: int) -> list[str]:
    card = rules.events[number]
    return [*map(icon_words, card.icons[: card.count]), *["a second event"] * card.calls_second]

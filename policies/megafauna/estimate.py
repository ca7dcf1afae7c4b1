"""Greedy's estimate of what a species is worth in Megafauna, in points."""

from sim.jit import kernel
from sim.megafauna.names import EMOTION_COLOURS, NONE, Colour
from sim.megafauna.rules import Rules
from sim.megafauna.species import (
    basal_count,
    emotion_count,
    has_language,
    lacks,
    organ_count,
    tool_count,
)
from sim.megafauna.state import Species, World

NEWBORN = 0.25  # of a creeple, since it may find no place or soon lose it
# These promise points later, so they fade over the last turns.
SPECIES = 2.0
ORGAN = 0.35
BLUE_ORGAN = 0.85  # more than another, for the newborns that it brings
HALF_EMOTION = 0.4
SIZE = 0.55
USEFUL_SIZE = 3
FADING_TURNS = 4
# The share of its creeples that a species stands to lose while a mutagen would kill it.
MUTAGEN_RISK = 0.6


@kernel
def future_of(world: World, rules: Rules) -> float:
    """From 1 while the end is far, down to a quarter."""
    turns_left = 1 + rules.safe_events + rules.mixed_events // 2 - world.turn
    return min(max(turns_left, 1), FADING_TURNS) / FADING_TURNS


@kernel
def worth(
    species: Species, rules: Rules, organ_limit: int, is_automa: bool, future: float
) -> float:
    if species.living == 0:
        return 0.0
    points = (species.living + NEWBORN * species.newborns) * rules.creeple_points
    emotions = emotion_count(species)
    points += emotions * rules.emotion_points + tool_count(species) * rules.tool_points
    if emotions >= rules.language_emotions and has_language(species, rules):
        points += rules.language_points
    promise = SPECIES + SIZE * min(species.size, USEFUL_SIZE)
    promise += ORGAN * min(organ_count(species), organ_limit)
    promise += BLUE_ORGAN * min(species.organs[Colour.BLUE], 2)
    for colour in range(EMOTION_COLOURS):
        promise += HALF_EMOTION * (species.halves[colour] & 1)
    total = points + promise * future
    is_at_risk = basal_count(species) > organ_limit and not is_automa
    return total * (1 - MUTAGEN_RISK) if is_at_risk else total


@kernel
def promise_of(world: World, rules: Rules, species: Species, card: int) -> float:
    """What a derived organ is worth beyond the organ: half of what promoting it would bring."""
    shown = rules.cards[card]
    if shown.shape != NONE and lacks(world, species.seat, shown.shape):
        return SPECIES / 2
    if shown.emotion == NONE:
        return 0.0
    if species.halves[shown.emotion] & 1 == 0:
        return HALF_EMOTION / 2
    tool = rules.tool_points if shown.emotion == Colour.PURPLE else 0
    return (rules.emotion_points + tool - HALF_EMOTION) / 2

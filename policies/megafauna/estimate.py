"""Greedy's estimate of what a species is worth in Megafauna, in points."""

from sim.jit import Bool, Float, Int32, Record, kernel, record
from sim.megafauna.cards import promotion_of
from sim.megafauna.names import EMOTION_COLOURS, NONE, Colour
from sim.megafauna.rules import Rules
from sim.megafauna.species import basal_count, emotion_count, has_language, lacks, organ_count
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
    """The weight of points to come: 1 while the end is far, down to a quarter."""
    turns_left = 1 + rules.safe_events + rules.mixed_events // 2 - world.turn
    return min(max(turns_left, 1), FADING_TURNS) / FADING_TURNS


@record
class Summary(Record):
    """All that a species' worth depends on."""

    points: Float
    is_alive: Bool
    size: Int32
    organs: Int32
    blue_organs: Int32
    basal: Int32
    odd_halves: Int32


@kernel
def summarise(species: Species, rules: Rules, summary: Summary) -> None:
    points = (species.living + NEWBORN * species.newborns) * rules.creeple_worth
    emotions = emotion_count(species)
    points += emotions * rules.emotion_worth + species.tools * rules.tool_worth
    if emotions >= rules.language_emotions and has_language(species, rules):
        points += rules.language_worth
    summary.points, summary.is_alive, summary.size = points, species.living > 0, species.size
    summary.organs, summary.basal = organ_count(species), basal_count(species)
    summary.blue_organs, summary.odd_halves = species.organs[Colour.BLUE], 0
    for colour in range(EMOTION_COLOURS):
        summary.odd_halves += species.halves[colour] % 2


@kernel
def gain_organ(summary: Summary, colour: int, organs: int) -> None:
    summary.organs += organs
    if colour == Colour.BLUE:
        summary.blue_organs += organs


@kernel
def worth(summary: Summary, organ_limit: int, is_automa: bool, future: float) -> float:
    promise = SPECIES + SIZE * min(summary.size, USEFUL_SIZE)
    promise += ORGAN * min(summary.organs, organ_limit)
    promise += BLUE_ORGAN * min(summary.blue_organs, 2)
    for _ in range(summary.odd_halves):
        promise += HALF_EMOTION
    kept = 1 - MUTAGEN_RISK if summary.basal > organ_limit and not is_automa else 1.0
    return (summary.points + promise * future) * kept if summary.is_alive else 0.0


@kernel
def promise_of(world: World, rules: Rules, species: Species, card: int) -> float:
    """What a derived organ is worth beyond the organ: half of its better promotion."""
    promise = promise_of_promotion(world, rules, species, card)
    if rules.cards[card].promotions > 1:
        promise = max(promise, promise_of_promotion(world, rules, species, promotion_of(card, 1)))
    return promise


@kernel
def promise_of_promotion(world: World, rules: Rules, species: Species, promotion: int) -> float:
    shown = rules.cards[promotion]
    if shown.shape != NONE and lacks(world, species.seat, shown.shape):
        return SPECIES / 2
    if shown.emotion == NONE:
        return 0.0
    if species.halves[shown.emotion] % 2 == 0:
        return HALF_EMOTION / 2
    tool = rules.tool_worth if shown.emotion == Colour.PURPLE else 0
    return (rules.emotion_worth + tool - HALF_EMOTION) / 2

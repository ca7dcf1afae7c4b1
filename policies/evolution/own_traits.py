"""What the hand-written bots make of a trait that a rules file has made."""

from sim.evolution.rules import Condition, Effect, Rules, When, Who, own_trait
from sim.jit import Float, Record, contains, kernel, members, only, outlined, record

# How often each moment comes to a species in a round, in the order of `When`.
FOR_A_HERBIVORE = (1.0, 1.5, 0.7, 0.0, 0.4, 0.8, 1.0)
FOR_A_CARNIVORE = (1.0, 0.0, 0.7, 1.5, 0.3, 1.5, 1.0)
UNSURE = 0.5  # that a condition holds, a neighbour is there, or the lake has plants
# In points.
CARD, SIZE, SPECIES, SPARED, TO_SPOIL_THE_LAKE = 0.7, 0.4, 1.5, 0.4, 0.05
RESTING = 0.7  # as a share of a lost population


@record
class Promise(Record):
    """What a trait brings its holder in a round."""

    food: Float
    young: Float
    points: Float


@outlined
def weigh_trait(
    rules: Rules, trait: int, hunts: bool, meal: float, rounds_left: float, promise: Promise
) -> None:
    """Fill in a trait's promise. `meal` is the worth of one population that is fed."""
    promise.points = SPARED * meal * min(own_trait(rules, trait).spared, 2) / 2
    for number in range(rules.effect_count):
        if rules.effects[number].trait == trait:
            weigh_effect(rules.effects[number], hunts, meal, rounds_left, promise)


@kernel
def weigh_effect(
    effect: Effect, hunts: bool, meal: float, rounds_left: float, promise: Promise
) -> None:
    times = FOR_A_CARNIVORE[effect.when] if hunts else FOR_A_HERBIVORE[effect.when]
    if effect.condition == (Condition.HERBIVORE if hunts else Condition.CARNIVORE):
        return
    if effect.condition not in (Condition.ALWAYS, Condition.HERBIVORE, Condition.CARNIVORE):
        times *= UNSURE
    plants = effect.plants + UNSURE * effect.graze
    lasting = CARD * effect.cards + SIZE * effect.size + SPECIES * effect.new_species
    others = lasting * rounds_left - RESTING * effect.rest - TO_SPOIL_THE_LAKE * abs(effect.lake)
    if is_on_its_holder(effect):
        promise.food += times * (effect.meat if hunts else effect.meat + plants)
        promise.young += times * max(effect.population, 0)
        promise.points += times * (others + meal * min(effect.population, 0))
    else:
        share = UNSURE if effect.who in (Who.LEFT, Who.RIGHT) else -UNSURE
        fed = min(effect.meat + plants, 2) + effect.population / 2
        promise.points += times * share * (others + meal * fed)


@kernel
def is_on_its_holder(effect: Effect) -> bool:
    if effect.who == Who.ATTACKER:
        return effect.when == When.ATTACKS
    return effect.who == Who.SELF or (effect.who == Who.PREY and effect.when == When.ATTACKED)


@outlined
def backlash(rules: Rules, traits: int) -> float:
    """The population that attacking a species with these traits costs, or as good as costs."""
    harm = 0.0
    for number in range(rules.effect_count):
        effect = rules.effects[number]
        is_at_attacker = effect.when == When.ATTACKED and effect.who == Who.ATTACKER
        if is_at_attacker and contains(traits, effect.trait):
            harm += RESTING * effect.rest - effect.population - SIZE * effect.size
    return harm


@kernel
def early_food(rules: Rules, traits: int) -> int:
    """What a herbivore's own traits bring it before feeding."""
    food = 0
    for number in range(rules.effect_count):
        effect = rules.effects[number]
        is_early = effect.when == When.BEFORE_FEEDING and effect.condition != Condition.CARNIVORE
        if is_early and effect.who == Who.SELF and contains(traits, effect.trait):
            food += effect.plants + effect.graze + effect.meat
    return food


@kernel
def and_their_likes(rules: Rules, traits: int) -> int:
    """A set of the base game's traits, with the own traits that do much the same."""
    for trait in members(rules.own_traits):
        if contains(traits, own_trait(rules, trait).likeness):
            traits |= only(trait)
    return traits

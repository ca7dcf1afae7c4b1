"""What Dinobot works out in Evolution, for its criteria, its conditions and its actions."""

from policies.evolution.own_traits import and_their_likes, backlash, early_food
from policies.evolution.reading import (
    largest_prey,
    rivals_of,
    threatened_places,
)
from sim.evolution.cards import NO_CARD, food_of
from sim.evolution.fast.defences import open_to_attack
from sim.evolution.fast.rows import places_with
from sim.evolution.moves import (
    Kind,
    Side,
    kind_of,
    place_of,
    prey_place_of,
    prey_seat_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import has, lacks, population_of
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.jit import count_members, kernel, members, outlined
from sim.jit.lanes import (
    Lanes,
    as_set,
    lane_numbers,
    lesser,
    side_by_side,
    sizes_of,
    summed,
    where,
)
from sim.seats import seat_in_turn

STAPLES = 1 << Trait.FORAGING | 1 << Trait.LONG_NECK | 1 << Trait.COOPERATION


@kernel
def leader_of(view: View) -> int:
    """The opponent with the most population; among equals, the next to play."""
    leader, most = 0, -1
    for turn in range(1, view.seats):
        seat = seat_in_turn(view, view.seat, turn)
        population = population_of(view.rows[seat])
        leader, most = where(population > most, seat, leader), max(population, most)
    return leader


@kernel
def staple_food(species: Species, rules: Rules) -> Lanes:
    """The number on each of its staples. An own trait counts 1."""
    return (
        has(species, Trait.FORAGING) * rules.foraging_plants
        + has(species, Trait.LONG_NECK) * rules.long_neck_plants
        + has(species, Trait.COOPERATION) * rules.cooperation_food
        + sizes_of(species.traits & and_their_likes(rules, STAPLES) & rules.own_traits)
    )


@kernel
def usual_food_card(rules: Rules) -> int:
    """What it counts for each food card that it cannot see: the deck's mean, rounded."""
    return (2 * rules.deck_food + rules.deck.count) // (2 * rules.deck.count)


@kernel
def lake_share(view: View, rules: Rules) -> int:
    """Its share of the lake once the food cards are up, rounded up."""
    own = 0 if view.food_card == NO_CARD else food_of(view.food_card)
    lake = max(view.lake + own + usual_food_card(rules) * (view.seats - 1), 0)
    return (lake + view.seats - 1) // view.seats


@kernel
def growth_it_can_feed(view: View, rules: Rules, is_eager: bool) -> Lanes:
    """A carnivore counts on its largest prey. Herbivores share the lake, and staples add to it."""
    row = view.rows[view.seat]
    every = side_by_side(row.species)
    grazers = every.population * lacks(every, Trait.CARNIVORE)
    staples = staple_food(every, rules)
    growth = lake_share(view, rules) + staples + summed(staples - grazers)
    for place in members(places_with(row, 1 << Trait.CARNIVORE)):
        hunter = row.species[place]
        meat = rules.max_population if is_eager else largest_prey(view, rules, hunter, 0)
        growth = where(lane_numbers() == place, meat + 1 - hunter.population, growth)
    return lesser(growth, rules.max_population - every.population)


@kernel
def chances_to_eat(view: View, rules: Rules, place: int) -> int:
    """The plants in the lake for a herbivore, and the opposing prey for a carnivore."""
    species = view.rows[view.seat].species[place]
    if not has(species, Trait.CARNIVORE):
        return view.lake
    chances = 0
    for seat in members(rivals_of(view)):
        is_prey = open_to_attack(species, view.rows[seat], rules, view.ignored.traits[place])
        chances += count_members(as_set(is_prey))
    return chances


@kernel
def is_gored(view: View, rules: Rules, attack: int) -> bool:
    prey = view.rows[prey_seat_of(attack)].species[prey_place_of(attack)]
    is_ignored = view.ignored.traits[place_of(attack)] >> Trait.HORNS & 1
    return has(prey, Trait.HORNS) and rules.horns_damage > 0 and not is_ignored


@kernel
def costs_its_own(view: View, rules: Rules, move: int) -> bool:
    if kind_of(move) != Kind.ATTACK:
        return False
    if prey_seat_of(move) == view.seat or is_gored(view, rules, move):
        return True
    prey = view.rows[prey_seat_of(move)].species[prey_place_of(move)]
    traits = prey.traits & rules.own_traits & ~view.ignored.traits[place_of(move)]
    return traits != 0 and backlash(rules, traits) >= 1


@outlined
def would_be_safe(view: View, rules: Rules, place: int, trait: int) -> bool:
    """Whether the trait would make a species safe that an opponent could attack now."""
    if not threatened_places(view, rules) >> place & 1:
        return False
    species = view.rows[view.seat].species[place]
    traits = species.traits
    species.traits |= 1 << trait
    is_safe = not threatened_places(view, rules) >> place & 1
    species.traits = traits
    return is_safe


@kernel
def bank_plants_with(rules: Rules, row: Row, place: int, trait: int) -> int:
    """The plants that the row would get before feeding, if this species had this trait."""
    plants = meals_passed_on = 0
    for other in range(row.count):
        traits = row.species[other].traits | (other == place) << trait
        browsed = (traits >> Trait.LONG_NECK & 1) * rules.long_neck_plants
        early = early_food(rules, traits)
        meals = int(browsed > 0) + int(early > 0) + meals_passed_on
        plants += browsed + early + meals_passed_on * rules.cooperation_food
        plants += meals * (traits >> Trait.FORAGING & 1) * rules.foraging_plants
        shares = traits >> Trait.COOPERATION & 1 != 0 and rules.cooperation_food > 0
        meals_passed_on = int(meals > 0 and shares)
    return plants


@kernel
def helpers_at(rules: Rules, row: Row, side: int) -> int:
    """How many traits of the species at that end would help a newcomer beside it."""
    if side == Side.LEFT:
        return int(has(row.species[0], Trait.WARNING_CALL))
    last = row.species[max(row.count - 1, 0)]
    return has(last, Trait.WARNING_CALL) + (
        has(last, Trait.COOPERATION) and rules.cooperation_food > 0
    )

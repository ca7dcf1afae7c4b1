"""What Dinobot works out in Evolution, for its criteria, its conditions and its actions."""

from policies.evolution.own_traits import and_their_likes, backlash, early_food
from policies.evolution.reading import (
    grazers_in,
    largest_prey,
    rivals_of,
    species_at_end,
    threatened_places,
    traits_in_force,
)
from sim.evolution.cards import NO_CARD, food_of
from sim.evolution.defences import prey_in
from sim.evolution.moves import Kind, Side, kind_of, prey_seat_of
from sim.evolution.rules import Rules
from sim.evolution.species import has, population_of
from sim.evolution.state import Row, Species
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.jit import contains, count_members, kernel, members, only, outlined
from sim.seats import seat_in_turn

STAPLES = 1 << Trait.FORAGING | 1 << Trait.LONG_NECK | 1 << Trait.COOPERATION


@kernel
def leader_of(view: View) -> int:
    """The opponent with the most population; among equals, the next to play."""
    leader, most = 0, -1
    for turn in range(1, view.seats):
        seat = seat_in_turn(view, view.seat, turn)
        population = population_of(view.rows[seat])
        if population > most:
            leader, most = seat, population
    return leader


@kernel
def staple_food(species: Species, rules: Rules) -> int:
    """The sum of the numbers on its staples. An own trait counts 1."""
    food = count_members(species.traits & and_their_likes(rules, STAPLES) & rules.own_traits)
    if has(species, Trait.FORAGING):
        food += rules.foraging_plants
    if has(species, Trait.LONG_NECK):
        food += rules.long_neck_plants
    if has(species, Trait.COOPERATION):
        food += rules.cooperation_food
    return food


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
def spare_food(view: View, rules: Rules, place: int, is_eager: bool) -> int:
    """The growth that a species could feed.

    A carnivore counts on its largest prey. Herbivores share the lake, and staples add to it.
    """
    row = view.rows[view.seat]
    species = row.species[place]
    if has(species, Trait.CARNIVORE):
        meat = rules.max_population if is_eager else largest_prey(view, rules, species, 0)
        spare = meat + 1 - species.population
    else:
        spare = lake_share(view, rules) + staple_food(species, rules) - grazers_in(row)
        for other in range(row.count):
            spare += staple_food(row.species[other], rules)
    return min(spare, rules.max_population - species.population)


@kernel
def chances_to_eat(view: View, rules: Rules, place: int) -> int:
    """The plants in the lake for a herbivore, and the opposing prey for a carnivore."""
    species = view.rows[view.seat].species[place]
    if not has(species, Trait.CARNIVORE):
        return view.lake
    chances = 0
    for seat in members(rivals_of(view)):
        prey = prey_in(species, view.rows[seat], rules, view.ignored.traits[place])
        chances += count_members(prey)
    return chances


@kernel
def is_gored(view: View, rules: Rules, attack: int) -> bool:
    return contains(traits_in_force(view, attack), Trait.HORNS) and rules.horns_damage > 0


@kernel
def costs_its_own(view: View, rules: Rules, move: int) -> bool:
    if kind_of(move) != Kind.ATTACK:
        return False
    if prey_seat_of(move) == view.seat or is_gored(view, rules, move):
        return True
    traits = traits_in_force(view, move) & rules.own_traits
    return traits != 0 and backlash(rules, traits) >= 1


@outlined
def would_be_safe(view: View, rules: Rules, place: int, trait: int) -> bool:
    """Whether the trait would make a species safe that an opponent could attack now."""
    if not contains(threatened_places(view, rules), place):
        return False
    species = view.rows[view.seat].species[place]
    traits = species.traits
    species.traits |= only(trait)
    is_safe = not contains(threatened_places(view, rules), place)
    species.traits = traits
    return is_safe


@kernel
def bank_plants_with(rules: Rules, row: Row, place: int, trait: int) -> int:
    """The plants that the row would get before feeding, if this species had this trait."""
    plants, is_helped = 0, False
    for other in range(row.count):
        traits = row.species[other].traits
        if other == place:
            traits |= only(trait)
        browsed = rules.long_neck_plants if contains(traits, Trait.LONG_NECK) else 0
        passed_on = rules.cooperation_food if is_helped else 0
        foraged = rules.foraging_plants if contains(traits, Trait.FORAGING) else 0
        before = plants
        for meal in (browsed, early_food(rules, traits), passed_on):
            if meal > 0:
                plants += meal + foraged
        is_helped = plants > before and contains(traits, Trait.COOPERATION)
    return plants


@kernel
def helpers_at(rules: Rules, row: Row, side: int) -> int:
    """How many traits of the species at that end would help a newcomer beside it."""
    helpful = only(Trait.WARNING_CALL)
    if side == Side.RIGHT and rules.cooperation_food > 0:
        helpful |= only(Trait.COOPERATION)
    return count_members(species_at_end(row, side).traits & helpful)

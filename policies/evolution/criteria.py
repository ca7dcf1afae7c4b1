"""Dinobot's criteria in Evolution. `wording.toml` says each in words, and which list may use it."""

from typing import Any

from policies.dinobot.sieve import rate, rate_one_by_one, rate_options
from policies.evolution.reading import grazers_in, largest_prey, rivals_of, threatened_places
from sim.evolution.cards import NO_CARD, Trait, food_of, trait_of
from sim.evolution.defences import open_to_attack
from sim.evolution.moves import (
    Kind,
    Side,
    card_of,
    kind_of,
    place_of,
    prey_place_of,
    prey_seat_of,
    side_of,
)
from sim.evolution.rules import Rules
from sim.evolution.species import has, hunger, lacks, places_with, population_of, room
from sim.evolution.state import Row, Species
from sim.evolution.view import View
from sim.jit import Array, Code, count_members, kernel, members, outlined
from sim.jit.lanes import (
    Lanes,
    as_set,
    lane_numbers,
    lesser,
    load_lanes,
    look_up,
    side_by_side,
    store_lanes,
    strides,
    summed,
    where,
)
from sim.seats import seat_in_turn, seats_after


def _family(*traits: Trait) -> int:
    return sum(1 << trait for trait in traits)


RED = _family(Trait.CARNIVORE, Trait.AMBUSH, Trait.PACK_HUNTING, Trait.INTELLIGENCE)
GREEN = _family(Trait.FORAGING, Trait.LONG_NECK, Trait.COOPERATION, Trait.SCAVENGER)
BLUE = _family(Trait.FERTILE, Trait.FAT_TISSUE)
YELLOW = _family(*Trait) & ~(RED | GREEN | BLUE)
STAPLES = _family(Trait.FORAGING, Trait.LONG_NECK, Trait.COOPERATION)
USUAL_FOOD_CARD = 3  # what it counts for each food card that it cannot see


class Arrow(Code):
    LEFT = 1
    RIGHT = 2


class Criterion(Code):
    # Of a card
    SUITS_ROW = 0
    HIGHEST_FOOD = 1
    LOWEST_FOOD = 2
    RED_CARD = 3
    YELLOW_CARD = 4
    NOT_GREEN = 5
    STAPLE = 6
    KEEP_STAPLES = 7
    # Of a species
    MOST_NEWBORNS = 8
    LEAST_PRESENT = 9
    MOST_PRESENT = 10
    MOST_ORGANS = 11
    FEWEST_ORGANS = 12
    MOST_STAPLES = 13
    CARNIVORE = 14
    HERBIVORE = 15
    THREATENED = 16
    LARGEST = 17
    SMALLEST = 18
    UNFED = 19
    HUNGRY = 20
    # Of a whole move
    FEWEST_CHANCES = 21
    NO_OWN_LOSSES = 22
    STRIKE_LEADER = 23
    MOST_FOOD = 24
    KILL = 25
    BESIDE_HELPER = 26
    STOPS_ATTACK = 27
    PAYS_AT_ONCE = 28
    ARROW = 29


@rate_options.of(View)
@outlined
def rate_in_evolution(view: View, moves: Array[int], context: Any, criterion: int) -> None:
    space, rules = context.scratch, context.rules
    if criterion < Criterion.MOST_NEWBORNS:
        for_food, favoured = liking_for_cards(view, criterion)
        for start in strides(space.count):
            cards = card_of(load_lanes(space.moves, start))
            store_lanes(
                space.ratings, start, for_food * food_of(cards) + (favoured >> trait_of(cards) & 1)
            )
    elif criterion < Criterion.FEWEST_CHANCES:
        by_place = rate_species(view, rules, criterion)
        for start in strides(space.count):
            places = place_of(load_lanes(space.moves, start))
            store_lanes(space.ratings, start, look_up(by_place, places))
    elif criterion == Criterion.ARROW:
        for start in strides(space.count):
            options = load_lanes(space.moves, start)
            store_lanes(space.ratings, start, along_arrow(view, context.memory.card.arrow, options))
    else:
        rate_moves(view, moves, context, criterion)


@outlined
def rate_moves(view: View, moves: Array[int], context: Any, criterion: int) -> None:
    rate_one_by_one(view, moves, context, criterion)


@kernel
def liking_for_cards(view: View, criterion: int) -> tuple[int, int]:
    """What each unit of a card's food number counts for, and the traits that count for 1."""
    if criterion == Criterion.SUITS_ROW:
        needs_more = grazers_in(view.rows[view.seat]) > grazers_in(view.rows[leader_of(view)])
        return where(needs_more, 1, -1), 0
    if criterion in (Criterion.HIGHEST_FOOD, Criterion.LOWEST_FOOD):
        return 1 if criterion == Criterion.HIGHEST_FOOD else -1, 0
    if criterion in (Criterion.RED_CARD, Criterion.YELLOW_CARD):
        return 0, RED if criterion == Criterion.RED_CARD else YELLOW
    if criterion == Criterion.NOT_GREEN:
        return 0, ~GREEN
    return 0, STAPLES if criterion == Criterion.STAPLE else ~STAPLES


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
def rate_species(view: View, rules: Rules, criterion: int) -> Lanes:
    """By place."""
    every: Any = side_by_side(view.rows[view.seat].species)
    if criterion == Criterion.MOST_NEWBORNS:
        return growth_it_can_feed(view, rules)
    if criterion in (Criterion.LEAST_PRESENT, Criterion.MOST_PRESENT):
        return every.population if criterion == Criterion.MOST_PRESENT else -every.population
    if criterion in (Criterion.MOST_ORGANS, Criterion.FEWEST_ORGANS):
        return every.card_count if criterion == Criterion.MOST_ORGANS else -every.card_count
    if criterion in (Criterion.LARGEST, Criterion.SMALLEST):
        return every.size if criterion == Criterion.LARGEST else -every.size
    if criterion == Criterion.MOST_STAPLES:
        return staples_of(every)
    if criterion in (Criterion.CARNIVORE, Criterion.HERBIVORE):
        return where(has(every, Trait.CARNIVORE) == (criterion == Criterion.CARNIVORE), 1, 0)
    if criterion == Criterion.THREATENED:
        return threatened_places(view, rules) >> lane_numbers() & 1
    return where(every.food == 0 if criterion == Criterion.UNFED else hunger(every) > 0, 1, 0)


@kernel
def staples_of(species: Species) -> Lanes:
    foraging = where(has(species, Trait.FORAGING), 1, 0)
    return foraging + has(species, Trait.LONG_NECK) + has(species, Trait.COOPERATION)


@kernel
def lake_share(view: View) -> int:
    """Its share of the lake once the food cards are up, rounded up."""
    own = 0 if view.food_card == NO_CARD else food_of(view.food_card)
    lake = max(view.lake + own + USUAL_FOOD_CARD * (view.seats - 1), 0)
    return (lake + view.seats - 1) // view.seats


@kernel
def growth_it_can_feed(view: View, rules: Rules) -> Lanes:
    """A carnivore counts on its largest prey. Herbivores share the lake, and staples add to it."""
    row = view.rows[view.seat]
    every = side_by_side(row.species)
    grazers = every.population * lacks(every, Trait.CARNIVORE)
    growth = lake_share(view) + staples_of(every) + summed(staples_of(every) - grazers)
    for place in members(places_with(row, 1 << Trait.CARNIVORE)):
        hunter = row.species[place]
        meat = largest_prey(view, rules, hunter, 0)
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
    return prey_seat_of(move) == view.seat or is_gored(view, rules, move)


@rate.of(View)
def rate_move(view: View, context: Any, criterion: int, move: int) -> int:
    row, rules = view.rows[view.seat], context.rules
    if criterion == Criterion.FEWEST_CHANCES:
        return -chances_to_eat(view, rules, place_of(move))
    if criterion == Criterion.NO_OWN_LOSSES:
        return int(not costs_its_own(view, rules, move))
    if criterion == Criterion.STOPS_ATTACK:
        return int(stops_attack(view, rules, place_of(move), trait_of(card_of(move))))
    if criterion == Criterion.PAYS_AT_ONCE:
        return bank_plants_with(row, place_of(move), trait_of(card_of(move)))
    if criterion == Criterion.BESIDE_HELPER:
        return helpers_at(row, side_of(move))
    if kind_of(move) != Kind.ATTACK:
        return plants_taken(rules, row, place_of(move)) if criterion == Criterion.MOST_FOOD else 0
    prey = view.rows[prey_seat_of(move)].species[prey_place_of(move)]
    if criterion == Criterion.MOST_FOOD:
        return min(prey.size, room(row.species[place_of(move)], rules))
    if criterion == Criterion.KILL:
        return int(prey.population == 1 and prey_seat_of(move) != view.seat)
    return int(prey_seat_of(move) == leader_of(view))


@outlined
def stops_attack(view: View, rules: Rules, place: int, trait: int) -> bool:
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
def bank_plants_with(row: Row, place: int, trait: int) -> int:
    """The plants that the row would get before feeding, if this species had this trait."""
    plants, is_passed_on = 0, False
    for other in range(row.count):
        traits = row.species[other].traits | (other == place) << trait
        meals = (traits >> Trait.LONG_NECK & 1) + is_passed_on
        plants += meals * (1 + (traits >> Trait.FORAGING & 1))
        is_passed_on = meals > 0 and traits >> Trait.COOPERATION & 1 != 0
    return plants


@kernel
def plants_taken(rules: Rules, row: Row, place: int) -> int:
    """By one grazing, along the whole chain of Cooperation."""
    taken, amount = 0, 1
    while amount > 0 and place < row.count and not has(row.species[place], Trait.CARNIVORE):
        species = row.species[place]
        meal = min(
            amount + rules.foraging_plants * has(species, Trait.FORAGING), room(species, rules)
        )
        taken += meal
        place += 1
        amount = rules.cooperation_food * (meal > 0 and has(species, Trait.COOPERATION))
    return taken


@kernel
def helpers_at(row: Row, side: int) -> int:
    """How many traits of the species at that end would help a newcomer beside it."""
    if side == Side.LEFT:
        return int(has(row.species[0], Trait.WARNING_CALL))
    last = row.species[max(row.count - 1, 0)]
    return has(last, Trait.WARNING_CALL) + has(last, Trait.COOPERATION)


@kernel
def along_arrow(view: View, arrow: int, moves: Lanes) -> Lanes:
    """Its own species first. Then the prey, with the rows laid end to end from its own."""
    prey = seats_after(view, prey_seat_of(moves)) << 4 | prey_place_of(moves)
    rightwards = place_of(moves) << 8 | where(kind_of(moves) == Kind.ATTACK, prey, 0)
    rightwards = where(kind_of(moves) == Kind.SPECIATE, side_of(moves), rightwards)
    return where(arrow == Arrow.RIGHT, rightwards, where(arrow == Arrow.LEFT, -rightwards, 0))

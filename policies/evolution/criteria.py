"""Dinobot's criteria in Evolution. `wording.toml` says each in words, and which list may use it."""

from typing import Any

from policies.dinobot.sieve import rate, rate_one_by_one, rate_options
from policies.evolution.own_traits import and_their_likes, backlash, early_food
from policies.evolution.reading import (
    grazers_in,
    largest_prey,
    plants_taken,
    rivals_of,
    threatened_places,
)
from sim.evolution.attack import meat_of
from sim.evolution.cards import NO_CARD, food_of, trait_of
from sim.evolution.fast.defences import open_to_attack
from sim.evolution.fast.rows import places_with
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
from sim.evolution.species import has, hunger, lacks, population_of, room
from sim.evolution.state import Row, Species
from sim.evolution.traits import Family, Trait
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
    sizes_of,
    store_lanes,
    strides,
    summed,
    where,
)
from sim.seats import seat_in_turn, seats_after

STAPLES = 1 << Trait.FORAGING | 1 << Trait.LONG_NECK | 1 << Trait.COOPERATION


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
        for_food, favoured = liking_for_cards(view, rules, criterion)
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
def liking_for_cards(view: View, rules: Rules, criterion: int) -> tuple[int, int]:
    """What each unit of a card's food number counts for, and the traits that count for 1."""
    if criterion == Criterion.SUITS_ROW:
        needs_more = grazers_in(view.rows[view.seat]) > grazers_in(view.rows[leader_of(view)])
        return where(needs_more, 1, -1), 0
    if criterion in (Criterion.HIGHEST_FOOD, Criterion.LOWEST_FOOD):
        return 1 if criterion == Criterion.HIGHEST_FOOD else -1, 0
    if criterion in (Criterion.RED_CARD, Criterion.YELLOW_CARD):
        return 0, +rules.families[Family.RED if criterion == Criterion.RED_CARD else Family.YELLOW]
    if criterion == Criterion.NOT_GREEN:
        return 0, ~rules.families[Family.GREEN]
    staples = and_their_likes(rules, STAPLES)
    return 0, staples if criterion == Criterion.STAPLE else ~staples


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
        return sizes_of(every.traits & and_their_likes(rules, STAPLES))
    if criterion in (Criterion.CARNIVORE, Criterion.HERBIVORE):
        return where(has(every, Trait.CARNIVORE) == (criterion == Criterion.CARNIVORE), 1, 0)
    if criterion == Criterion.THREATENED:
        return threatened_places(view, rules) >> lane_numbers() & 1
    return where(every.food == 0 if criterion == Criterion.UNFED else hunger(every) > 0, 1, 0)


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
def growth_it_can_feed(view: View, rules: Rules) -> Lanes:
    """A carnivore counts on its largest prey. Herbivores share the lake, and staples add to it."""
    row = view.rows[view.seat]
    every = side_by_side(row.species)
    grazers = every.population * lacks(every, Trait.CARNIVORE)
    staples = staple_food(every, rules)
    growth = lake_share(view, rules) + staples + summed(staples - grazers)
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
    if prey_seat_of(move) == view.seat or is_gored(view, rules, move):
        return True
    prey = view.rows[prey_seat_of(move)].species[prey_place_of(move)]
    traits = prey.traits & rules.own_traits & ~view.ignored.traits[place_of(move)]
    return traits != 0 and backlash(rules, traits) >= 1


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
        return bank_plants_with(rules, row, place_of(move), trait_of(card_of(move)))
    if criterion == Criterion.BESIDE_HELPER:
        return helpers_at(rules, row, side_of(move))
    if kind_of(move) != Kind.ATTACK:
        return (
            plants_taken(rules, row, place_of(move), 1) if criterion == Criterion.MOST_FOOD else 0
        )
    prey = view.rows[prey_seat_of(move)].species[prey_place_of(move)]
    if criterion == Criterion.MOST_FOOD:
        return min(meat_of(prey, rules), room(row.species[place_of(move)], rules))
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


@kernel
def along_arrow(view: View, arrow: int, moves: Lanes) -> Lanes:
    """Its own species first. Then the prey, with the rows laid end to end from its own."""
    prey = seats_after(view, prey_seat_of(moves)) << 4 | prey_place_of(moves)
    rightwards = place_of(moves) << 8 | where(kind_of(moves) == Kind.ATTACK, prey, 0)
    rightwards = where(kind_of(moves) == Kind.SPECIATE, side_of(moves), rightwards)
    return where(arrow == Arrow.RIGHT, rightwards, where(arrow == Arrow.LEFT, -rightwards, 0))

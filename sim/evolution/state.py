"""Everything that a game of Evolution remembers."""

from typing import Annotated

from sim.evolution.cards import TRAITS, Cards
from sim.game import MAX_SEATS
from sim.jit import Array, Bool, Code, Int8, Int16, Int32, Record, record
from sim.jit.lanes import LANES
from sim.rng import Stream

MAX_TRAITS = 5
MAX_ROW = 12
MAX_GIFTS = 2
TALLIED_ROUNDS = 12


class Phase(Code):
    DEAL = 0
    FOOD = 1
    PLAY = 2
    FEED = 3
    OVER = 4


@record
class Species(Record):
    size: Int8
    population: Int8
    food: Int8
    fat: Int8
    traits: Int32  # one bit for each `Trait`
    card_count: Int8
    face_down: Int8  # how many of the last cards are not yet turned up
    cards: Annotated[Array[Int16], MAX_TRAITS]


@record
class Row(Record):
    """The places beyond its count are all zero."""

    fills_lines = True

    count: Int8
    species: Annotated[Array[Species], MAX_ROW]


@record
class Appetites(Record):
    """Sets of a row's places, kept up during the feed phase so that no turn looks them over."""

    hungry: Int16
    with_room: Int16
    grazers: Int16
    choosers: Int16  # that might attack, or use Intelligence
    scavengers: Int16


@record
class Player(Record):
    row: Row
    appetites: Appetites
    bag: Int32
    food_card: Int16
    # Traits that the first cards of each of its deals turn into, when their worth is measured.
    gifts: Annotated[Array[Int8], MAX_GIFTS]
    hand: Cards


@record
class Ignored(Record):
    """For each species of the seat to move, the traits that Intelligence ignores this turn."""

    fills_lines = True

    traits: Annotated[Array[Int32], MAX_ROW]


@record
class Uses(Record):
    """The ways in which the seat to move can spend a card."""

    fills_lines = True

    items: Annotated[Array[Int32], MAX_ROW * (3 + MAX_TRAITS) + LANES]


@record
class Tally(Record):
    points: Annotated[Array[Int32], 3]
    played: Annotated[Array[Int32], TRAITS]
    kept: Annotated[Array[Int32], TRAITS]
    events: Annotated[Array[Int32], 6]
    lake: Annotated[Array[Int32], TALLIED_ROUNDS]


class Event(Code):
    SPECIES_FOUNDED = 0
    ATTACKS = 1
    USES_OF_INTELLIGENCE = 2
    POPULATION_STARVED = 3
    EXTINCTIONS_BY_HUNGER = 4
    EXTINCTIONS_BY_ATTACK = 5


@record
class State(Record):
    to_move: Int8
    seats: Int8
    phase: Int8
    first: Int8
    passes: Int8  # seats in a row that have passed or been skipped
    last_round: Bool
    next_round_is_last: Bool
    round: Int16
    shown_discards: Int16
    use_count: Int16  # or 0, while they are yet to be listed
    shown_hand_sizes: Annotated[Array[Int16], MAX_SEATS]
    lake: Int32
    stream: Stream
    ignored: Ignored
    uses: Uses
    players: Annotated[Array[Player], MAX_SEATS]
    # What the others see of each player during the play phase.
    shown_rows: Annotated[Array[Row], MAX_SEATS]
    deck: Cards  # drawn from the end
    discards: Cards
    set_aside: Cards
    tally: Tally

"""Plays numbered games one after another, seating the policies by the schedule.

A block is one deal played once for each rotation of the line-up. The order that is rotated is
shuffled for each deal, so that who sits after whom evens out too. Partners stay partners.
"""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from sim.game import MAX_SEATS, Game, complete_tally, score
from sim.jit import (
    Array,
    Bool,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    compose,
    copy,
    count_members,
    fill,
    kernel,
    lowest_member,
    outlined,
    record,
)
from sim.jit.entry import Entry, entry_point
from sim.match import Agent, Prompt, match_class, play_on, start_game
from sim.outcomes import IS_TOGETHER, has_terms, side_of, standing
from sim.rng import Stream, root_key, shuffle, sub_key

BATCH_GAMES = 2048
NO_SINGLE_LEADER = -1


@record
class Schedule(Record):
    seats: Int8
    rotations: Int8
    chance_key: Int64
    policy_key: Int64
    seating_key: Int64
    team_size: Int8  # or 0
    by_team: Annotated[Array[Int8], MAX_SEATS]  # the seats, one team after another


@record
class Outcome(Record):
    """How one game went. A slot is a place in the line-up as the user gave it."""

    slot: Annotated[Array[Int8], MAX_SEATS]
    rank: Annotated[Array[Int8], MAX_SEATS]
    score: Annotated[Array[Int32], MAX_SEATS]
    decisions: Int32
    length: Int16
    lead_changes: Int16
    halfway_leader: Int8


@cache
def batch_class(game: Game) -> Any:
    return compose(
        "Batch",
        {
            "schedule": Schedule,
            "lineup": Annotated[Array[Agent], MAX_SEATS],
            "first_game": Int64,
            "games": Int32,
            "finished": Int32,
            "is_in_play": Bool,
            "keeps_tallies": Bool,
            "budget": Int64,  # decisions until the next pause
            "outcomes": Annotated[Array[Outcome], BATCH_GAMES],
            "tallies": Annotated[Array[game.tally], BATCH_GAMES],  # type: ignore[name-defined]
        },
    )


def make_schedule(
    seed: int, seats: int, rotations: int, teams: Sequence[Sequence[int]] = ()
) -> Schedule:
    """Teams that rotate must be of one size."""
    keys = (root_key(seed, purpose) for purpose in ("chance", "policy", "seating"))
    schedule = Schedule(seats, rotations, *keys, len(teams[0]) if teams else 0)
    fill(schedule.by_team, (seat for team in teams for seat in team))
    return schedule


def batch_entry(game: Game) -> Entry:
    classes = [batch_class(game), match_class(game), game.rules, Prompt]
    return entry_point(play_batch, classes, title=game.title)


@kernel
def seat_lineup(schedule: Schedule, number: int, slots: Array[int]) -> None:
    """Write which slot of the line-up takes each seat in this game."""
    seats = schedule.seats
    for seat in range(seats):
        slots[seat] = seat
    if schedule.rotations == 1:
        return
    stream = Stream()
    stream.position = sub_key(schedule.seating_key, number // schedule.rotations)
    if schedule.team_size:
        seat_teams(schedule, number % schedule.rotations, stream, slots)
        return
    shuffle(stream, slots, seats)
    for seat in range(seats):
        slots[seat] = (slots[seat] + number % schedule.rotations) % seats


@record
class Order(Record):
    items: Annotated[Array[Int8], MAX_SEATS]


@outlined
def seat_teams(schedule: Schedule, rotation: int, stream: Stream, slots: Array[int]) -> None:
    """The teams rotate, and so do the partners in each, so a block has each slot in each seat."""
    size, teams, partners = schedule.team_size, Order(), Order()
    count = schedule.seats // size
    draw_order(stream, teams, count)
    for team in range(count):
        draw_order(stream, partners, size)
        sitting = (teams.items[team] + rotation) % count
        for place in range(size):
            partner = (partners.items[place] + rotation // count) % size
            slot = schedule.by_team[sitting * size + partner]
            slots[schedule.by_team[team * size + place]] = slot


@kernel
def draw_order(stream: Stream, order: Order, count: int) -> None:
    for number in range(count):
        order.items[number] = number
    shuffle(stream, order.items, count)


@kernel
def start_numbered(match: Any, rules: Any, schedule: Schedule, number: int, deal: int) -> None:
    chance_key, policy_key = (
        sub_key(schedule.chance_key, deal),
        sub_key(schedule.policy_key, number),
    )
    start_game(match, rules, schedule.seats, chance_key, policy_key)
    match.progress.number = number


@kernel
def start_scheduled(
    match: Any, rules: Any, schedule: Schedule, lineup: Array[Agent], number: int, slots: Array[int]
) -> None:
    """Seat the line-up for this game, write its `slots`, and set the game up."""
    seat_lineup(schedule, number, slots)
    for seat in range(schedule.seats):
        copy(match.agents[seat], lineup[slots[seat]])
    start_numbered(match, rules, schedule, number, number // schedule.rotations)


def play_batch(batch: Any, match: Any, rules: Any, prompt: Prompt) -> int:
    """Play until the games or the budget run out, or an agent fails. The next call goes on."""
    while batch.finished < batch.games:
        outcome = batch.outcomes[batch.finished]
        if not batch.is_in_play:
            number = batch.first_game + batch.finished
            start_scheduled(match, rules, batch.schedule, batch.lineup, number, outcome.slot)
            batch.is_in_play = True
        batch.budget = play_on(match, rules, prompt, batch.budget)
        if not match.progress.is_over:
            break
        record_outcome(match, rules, outcome)
        if batch.keeps_tallies:
            complete_tally(match.state, rules)
            copy(batch.tallies[batch.finished], match.state.tally)
        batch.is_in_play = False
        batch.finished += 1
    return 1  # a fault inside compiled code returns 0


@outlined
def record_outcome(match: Any, rules: Any, outcome: Outcome) -> None:
    progress, standings = match.progress, SeatStandings()
    for seat in range(progress.seats):
        outcome.score[seat] = score(match.state, rules, seat)
        standings.of_seat[seat] = standing(match.state, rules, seat)
    winners = 0
    for seat in range(progress.seats):
        rank = 1
        for other in range(progress.seats):
            if other == side_of(match.state, other):
                rank += standings.of_seat[other] > standings.of_seat[seat]
        if has_terms(match.state, IS_TOGETHER):
            rank = 1 if outcome.score[seat] > 0 else 2
        outcome.rank[seat] = rank
        if rank == 1:
            winners |= 1 << side_of(match.state, seat)
    outcome.decisions = progress.decisions
    outcome.length = progress.length
    outcome.lead_changes = count_lead_changes(match, winners)
    outcome.halfway_leader = single_leader(match.leaders[progress.length // 2])


@record
class SeatStandings(Record):
    of_seat: Annotated[Array[Int64], MAX_SEATS]


@kernel
def single_leader(leaders: int) -> int:
    return lowest_member(leaders) if count_members(leaders) == 1 else NO_SINGLE_LEADER


@kernel
def count_lead_changes(match: Any, winners: int) -> int:
    """How often a side took the lead alone from another that had held it alone."""
    progress, changes, holder = match.progress, 0, NO_SINGLE_LEADER
    for rounds_over in range(1, progress.length + 1):
        is_end = rounds_over == progress.length
        leader = single_leader(winners if is_end else match.leaders[rounds_over])
        if leader not in (NO_SINGLE_LEADER, holder):
            changes += holder != NO_SINGLE_LEADER
            holder = leader
    return changes

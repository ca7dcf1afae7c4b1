"""A player in training. It draws each move by its score, and keeps a journal to learn from."""

import math
from typing import Annotated, Any

from policies.expert.features import MOST_AT_ONCE, Features
from policies.expert.net import (
    SCORE_OF_ONE,
    ActorCritic,
    Net,
    list_plans,
    list_ways,
    read_view,
    score_option,
    see_the_scores,
)
from sim.jit import Array, Bool, Float, Int16, Int32, Int64, Record, kernel, outlined, record
from sim.jit.kernels import record_at
from sim.moves import MAX_MOVES
from sim.rng import uniform

# A game that outgrows its journal is played to the end, and its later decisions teach nothing.
MOST_DECISIONS, MOST_OPTIONS, MOST_ITEMS = 4096, 1 << 17, 1 << 21
HOPELESS = -9 * SCORE_OF_ONE  # a move this far below the best is never drawn


@record
class Option(Record):
    start: Int32  # of its features in the journal
    end: Int32
    score: Int32
    chance: Float


@record
class Choice(Record):
    first: Int32  # of its options in the journal
    count: Int32
    chosen: Int32


@record
class Decision(Record):
    start: Int32
    view_end: Int32
    critic_end: Int32
    of_plan: Choice
    of_way: Choice
    lead: Float


@record
class Journal(Record):
    decision_count: Int32
    option_count: Int32
    item_count: Int32
    decisions: Annotated[Array[Decision], MOST_DECISIONS + 1]
    options: Annotated[Array[Option], MOST_OPTIONS + 2 * MAX_MOVES]
    items: Annotated[Array[Int16], MOST_ITEMS + 2 * MOST_AT_ONCE]


@record
class Schooling(Record):
    actor_critic: Int64  # an address, like the next
    state: Int64  # the true one, whose scores the critic sees. No choice depends on it.
    is_learning: Bool


@kernel
def choose_and_record(view: Any, moves: Array[int], context: Any) -> int:
    buffers, rules, journal = context.scratch.buffers, context.rules, context.scratch.journal
    actor_critic, features = record_at(ActorCritic, context.params.actor_critic), buffers.features
    decision, options_before = journal.decisions[journal.decision_count], journal.option_count

    read_view(actor_critic.chooser, view, rules, buffers)
    decision.start = journal.item_count
    decision.view_end = write_down(journal, features)
    features.count = 0
    state = record_at(context.scratch.state, context.params.state)
    decision.lead = see_the_scores(actor_critic, state, rules, view.seat, features)
    decision.critic_end = write_down(journal, features)

    list_plans(moves, buffers)
    plan = choose_among_options(actor_critic.chooser, view, moves, context, decision.of_plan)
    list_ways(moves, buffers, plan)
    move = choose_among_options(actor_critic.chooser, view, moves, context, decision.of_way)

    has_room = journal.option_count < MOST_OPTIONS and journal.item_count < MOST_ITEMS
    if context.params.is_learning and has_room and journal.decision_count < MOST_DECISIONS:
        journal.decision_count += 1
    else:
        journal.option_count, journal.item_count = options_before, decision.start
    return move


@outlined
def choose_among_options(
    net: Net, view: Any, moves: Array[int], context: Any, choice: Choice
) -> int:
    buffers, journal = context.scratch.buffers, context.scratch.journal
    options, first, best = buffers.options, journal.option_count, -(1 << 40)
    choice.first, choice.count, drawn = first, options.count, 0
    if options.count > 1:
        for number in range(options.count):
            option, move = journal.options[first + number], moves[options.items[number]]
            option.score = score_option(net, view, context.rules, buffers, move)
            option.start = journal.item_count
            option.end = write_down(journal, buffers.features)
            best = max(best, option.score)
        journal.option_count += options.count
        drawn = draw_option(journal, first, options.count, best, uniform(context.stream))
    choice.chosen = first + drawn
    return int(options.items[drawn])


@kernel
def write_down(journal: Journal, features: Features) -> int:
    """Returns where they end."""
    start = journal.item_count
    for index in range(features.count):
        journal.items[start + index] = features.items[index]
    journal.item_count = min(start + features.count, MOST_ITEMS)
    return journal.item_count


@kernel
def draw_option(journal: Journal, first: int, count: int, best: int, drawn: float) -> int:
    total = 0.0
    for index in range(first, first + count):
        option = journal.options[index]
        behind = option.score - best
        option.chance = math.exp(behind / SCORE_OF_ONE) if behind > HOPELESS else 0.0
        total += option.chance
    choice, reached = 0, 0.0
    for index in range(count):
        option = journal.options[first + index]
        option.chance /= total
        if option.chance > 0 and reached <= drawn:
            choice = index
        reached += option.chance
    return choice

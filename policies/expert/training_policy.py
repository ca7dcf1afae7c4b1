"""A player in training. It draws each move by its score, and keeps a trajectory to learn from."""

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

# A game that outgrows its trajectory is played to the end, and its later decisions teach nothing.
MOST_DECISIONS, MOST_OPTIONS, MOST_ITEMS = 4096, 1 << 17, 1 << 21
HOPELESS = -9 * SCORE_OF_ONE  # a move this far below the best is never drawn


@record
class Option(Record):
    start: Int32  # of its features in the trajectory
    end: Int32
    score: Int32
    chance: Float


@record
class Choice(Record):
    first: Int32  # of its options in the trajectory
    count: Int32
    chosen: Int32


@record
class RecordedDecision(Record):
    start: Int32
    view_end: Int32
    critic_end: Int32
    of_plan: Choice
    of_way: Choice
    lead: Float


@record
class Trajectory(Record):
    decision_count: Int32
    option_count: Int32
    item_count: Int32
    decisions: Annotated[Array[RecordedDecision], MOST_DECISIONS + 1]
    options: Annotated[Array[Option], MOST_OPTIONS + 2 * MAX_MOVES]
    items: Annotated[Array[Int16], MOST_ITEMS + 2 * MOST_AT_ONCE]


@record
class TrainingParams(Record):
    actor_critic: Int64  # an address, like the next
    state: Int64  # the true one, whose scores the critic sees. No choice depends on it.
    is_learning: Bool


@kernel
def choose_and_record(view: Any, moves: Array[int], context: Any) -> int:
    buffers, rules, trajectory = context.scratch.buffers, context.rules, context.scratch.trajectory
    actor_critic, features = record_at(ActorCritic, context.params.actor_critic), buffers.features
    decision, options_before = (
        trajectory.decisions[trajectory.decision_count],
        trajectory.option_count,
    )

    read_view(actor_critic.chooser, view, rules, buffers)
    decision.start = trajectory.item_count
    decision.view_end = write_down(trajectory, features)
    features.count = 0
    state = record_at(context.scratch.state, context.params.state)
    decision.lead = see_the_scores(actor_critic, state, rules, view.seat, features)
    decision.critic_end = write_down(trajectory, features)

    list_plans(moves, buffers)
    plan = choose_among_options(actor_critic.chooser, view, moves, context, decision.of_plan)
    list_ways(moves, buffers, plan)
    move = choose_among_options(actor_critic.chooser, view, moves, context, decision.of_way)

    has_room = trajectory.option_count < MOST_OPTIONS and trajectory.item_count < MOST_ITEMS
    if context.params.is_learning and has_room and trajectory.decision_count < MOST_DECISIONS:
        trajectory.decision_count += 1
    else:
        trajectory.option_count, trajectory.item_count = options_before, decision.start
    return move


@outlined
def choose_among_options(
    net: Net, view: Any, moves: Array[int], context: Any, choice: Choice
) -> int:
    buffers, trajectory = context.scratch.buffers, context.scratch.trajectory
    options, first, best = buffers.options, trajectory.option_count, -(1 << 40)
    choice.first, choice.count, drawn = first, options.count, 0
    if options.count > 1:
        for number in range(options.count):
            option, move = trajectory.options[first + number], moves[options.items[number]]
            option.score = score_option(net, view, context.rules, buffers, move)
            option.start = trajectory.item_count
            option.end = write_down(trajectory, buffers.features)
            best = max(best, option.score)
        trajectory.option_count += options.count
        drawn = draw_option(trajectory, first, options.count, best, uniform(context.stream))
    choice.chosen = first + drawn
    return int(options.items[drawn])


@kernel
def write_down(trajectory: Trajectory, features: Features) -> int:
    """Returns where they end."""
    start = trajectory.item_count
    for index in range(features.count):
        trajectory.items[start + index] = features.items[index]
    trajectory.item_count = min(start + features.count, MOST_ITEMS)
    return trajectory.item_count


@kernel
def draw_option(trajectory: Trajectory, first: int, count: int, best: int, drawn: float) -> int:
    total = 0.0
    for index in range(first, first + count):
        option = trajectory.options[index]
        behind = option.score - best
        option.chance = math.exp(behind / SCORE_OF_ONE) if behind > HOPELESS else 0.0
        total += option.chance
    choice, reached = 0, 0.0
    for index in range(count):
        option = trajectory.options[first + index]
        option.chance /= total
        if option.chance > 0 and reached <= drawn:
            choice = index
        reached += option.chance
    return choice

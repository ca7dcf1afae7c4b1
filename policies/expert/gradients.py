"""The actor-critic gradient of one game, summed in whole numbers.

Whole numbers add up alike in any order, so training repeats on any number of cores.
"""

from typing import Annotated

from policies.expert.features import FEATURES
from policies.expert.net import SCORE_OF_ONE, ActorCritic, Net, add_rows, still_to_gain
from policies.expert.training_policy import Choice, RecordedDecision, Trajectory
from sim.jit import Array, Float, Record, copy, kernel, record
from sim.jit.units import UNITS, Units, WideUnits, add_units

# How far a decision is judged by what followed, rather than by the critic's next estimate.
FORESIGHT = 0.95
LARGEST_SURPRISE = 2.0
PUSH_OF_ONE = 4096
FAINTEST_PUSH = 3
LEAST_CHANCE = 0.002  # an option below it that was not chosen is left out


@record
class Slopes(Record):
    """Laid out like a `Net`."""

    out: WideUnits
    rows: Annotated[Array[WideUnits], FEATURES]


@record
class Gradients(Record):
    chooser: Slopes
    critic: Slopes
    reward: Float  # of the game to learn from
    entropy_bonus: Float  # the reward for keeping options open


def learn_from(trajectory: Trajectory, actor_critic: ActorCritic, gradients: Gradients) -> int:
    """Add a finished game to the gradients, and empty the trajectory."""
    later_value, advantage, total = gradients.reward, 0.0, Units()
    for number in range(trajectory.decision_count - 1, -1, -1):
        decision = trajectory.decisions[number]
        start, end = decision.start, decision.critic_end
        value = decision.lead + still_to_gain(
            actor_critic.critic, trajectory.items, start, end, total
        )
        advantage = later_value - value + FORESIGHT * advantage
        later_value, surprise = value, max(min(advantage, LARGEST_SURPRISE), -LARGEST_SURPRISE)
        slope = WideUnits()
        push(actor_critic.critic, gradients.critic, total, round(surprise * PUSH_OF_ONE), slope)
        add_to_rows(gradients.critic, trajectory, start, end, slope)
        teach_chooser(trajectory, decision, actor_critic.chooser, gradients, surprise)
    trajectory.decision_count = trajectory.option_count = trajectory.item_count = 0
    return 1


@kernel
def teach_chooser(
    trajectory: Trajectory,
    decision: RecordedDecision,
    net: Net,
    gradients: Gradients,
    advantage: float,
) -> None:
    seen, shared = Units(), WideUnits()
    add_rows(net, trajectory.items, decision.start, decision.view_end, seen)
    for choice in (decision.of_plan, decision.of_way):
        if choice.count > 1:
            teach_choice(trajectory, choice, net, gradients, advantage, seen, shared)
    add_to_rows(gradients.chooser, trajectory, decision.start, decision.view_end, shared)


@kernel
def teach_choice(
    trajectory: Trajectory,
    choice: Choice,
    net: Net,
    gradients: Gradients,
    advantage: float,
    seen: Units,
    shared: WideUnits,
) -> None:
    """`seen` is the sum of the view's rows, and `shared` gathers their slope."""
    kept = mean_score = 0.0
    for index in range(choice.first, choice.first + choice.count):
        option = trajectory.options[index]
        if option.chance >= LEAST_CHANCE or index == choice.chosen:
            kept += option.chance
            mean_score += option.chance * option.score
    # The pushes must cancel exactly. Raising all scores alike changes no move, so nothing would
    # check a leak, and the sums would grow until they wrapped.
    total, slope, pushed = Units(), WideUnits(), 0
    for after_chosen in range(1, choice.count + 1):
        index = choice.chosen + after_chosen
        option = trajectory.options[index - choice.count * (index >= choice.first + choice.count)]
        strength = -pushed
        if after_chosen < choice.count:
            rarity = (mean_score / kept - option.score) / SCORE_OF_ONE
            pull = option.chance / kept * (gradients.entropy_bonus * rarity - advantage)
            strength = round(pull * PUSH_OF_ONE)
            if option.chance < LEAST_CHANCE or abs(strength) < FAINTEST_PUSH:
                continue
        if strength:
            pushed += strength
            copy(total, seen)
            add_rows(net, trajectory.items, option.start, option.end, total)
            push(net, gradients.chooser, total, strength, slope)
            add_to_rows(gradients.chooser, trajectory, option.start, option.end, slope)
            add_units(shared, slope)


@kernel
def push(net: Net, slopes: Slopes, total: Units, strength: int, slope: WideUnits) -> None:
    """To raise the net's answer: add the last layer's slope, and write that of each summed row."""
    for unit in range(UNITS):
        slope.values[unit] = 0
        if total.values[unit] > 0:
            # Halves round away from zero, which favours neither side.
            of_rows, gained = net.out.values[unit] * strength, total.values[unit] * strength
            slope.values[unit] = (of_rows + (31 if of_rows < 0 else 32)) >> 6
            slopes.out.values[unit] += (gained + (255 if gained < 0 else 256)) >> 9


@kernel
def add_to_rows(
    slopes: Slopes, trajectory: Trajectory, start: int, end: int, slope: WideUnits
) -> None:
    for index in range(start, end):
        add_units(slopes.rows[trajectory.items[index]], slope)

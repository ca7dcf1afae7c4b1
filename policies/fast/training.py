"""The trainer's inner loops, sixteen numbers at a time."""

from policies.expert import gradients, training_policy
from policies.expert.features import Features
from policies.expert.gradients import Slopes
from policies.expert.net import Net
from policies.expert.training_policy import MOST_ITEMS, Trajectory
from sim.jit import faster
from sim.jit.lanes import LANES, load_lanes, store_lanes, strides, where
from sim.jit.units import UNITS, Units, WideUnits


@faster(gradients.push)
def push(net: Net, slopes: Slopes, total: Units, strength: int, slope: WideUnits) -> None:
    for start in range(0, UNITS, LANES):
        units, out = load_lanes(total.values, start), load_lanes(net.out.values, start)
        of_rows = (out * strength + 32 - where(out * strength < 0, 1, 0)) >> 6
        store_lanes(slope.values, start, where(units > 0, of_rows, 0))
        gained = where(units > 0, (units * strength + 256 - (strength < 0)) >> 9, 0)
        store_lanes(slopes.out.values, start, load_lanes(slopes.out.values, start) + gained)


@faster(training_policy.write_down)
def write_down(trajectory: Trajectory, features: Features) -> int:
    start = trajectory.item_count
    for offset in strides(features.count):
        store_lanes(trajectory.items, start + offset, load_lanes(features.items, offset))
    trajectory.item_count = min(start + features.count, MOST_ITEMS)
    return trajectory.item_count

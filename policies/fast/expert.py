"""The learned player's features, sixteen at a time."""

from policies.expert import features as plain
from policies.expert.features import MOST_AT_ONCE, Aspects, Features, Table
from sim.jit import faster
from sim.jit.lanes import load_lanes, store_lanes


@faster(plain.see_each)
def see_each(features: Features, table: Table, row: int, aspects: Aspects) -> None:
    count, start = features.count, table.start + row * table.columns
    store_lanes(features.items, count, start + load_lanes(aspects.items, 0))
    features.count = min(count + aspects.count, MOST_AT_ONCE - 1)

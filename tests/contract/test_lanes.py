"""Each compiled primitive gives what its Python twin gives, on any kind of processor."""

import ctypes
import os
import subprocess
import sys
from random import Random
from typing import Annotated

import pytest
from llvmlite.binding import get_host_cpu_features

from sim.jit import Array, Float, Int8, Int16, Int32, Int64, Record, fill, nth_member, record
from sim.jit.entry import entry_point
from sim.jit.lanes import (
    LANES,
    as_flags,
    as_set,
    first_lanes,
    gather,
    greater,
    highest,
    in_order,
    lane_numbers,
    lesser,
    load_lanes,
    look_up,
    shifted,
    side_by_side,
    sizes_of,
    store_lanes,
    store_where,
    strides,
    summed,
    united,
    where,
)
from sim.jit.records import CACHE_LINE, compose, untouched

ANIMALS = 11


@record
class Animal(Record):
    low: Int8
    high: Int8
    middle: Int16
    unused: Int32
    whole: Int32


@record
class Given(Record):
    count: Int64
    mask: Int64
    small: Annotated[Array[Int8], 3 * LANES]
    large: Annotated[Array[Int32], 3 * LANES]
    floats: Annotated[Array[Float], 3 * LANES]
    animals: Annotated[Array[Animal], ANIMALS]


@record
class Found(Record):
    numbers: Annotated[Array[Int64], 8]
    most: Float
    lanes: Annotated[Array[Int32], 12 * LANES]
    floats: Annotated[Array[Float], 2 * LANES]
    kept: Annotated[Array[Int16], 4 * LANES]


def use_every_primitive(given, found):
    small, large = load_lanes(given.small, 3), load_lanes(given.large, given.count % LANES)
    floats, every = load_lanes(given.floats, 1), side_by_side(given.animals)
    flags, indices = as_flags(given.mask), small & 31
    for place, lanes in enumerate(
        (
            (small + large) * 3 - (small ^ ~large) + -small,
            large >> (small & 7) | (small < large) << 4,
            where((flags | (small >= 5)) & ~first_lanes(given.count), small, 7),
            where(given.count > 20, lesser(small, large), greater(small, 0)),
            shifted(large, given.count) + look_up(large, small),
            gather(given.small, indices) + sizes_of(large & 0xFFFF),
            in_order(large) + in_order(small & 3),
            every.low + 1000 * every.high + flags,
            every.middle - every.whole + lane_numbers() * (flags == (small != large)),
        )
    ):
        store_lanes(found.lanes, place * LANES, lanes)
    store_lanes(found.floats, 0, (floats * small + flags) / 3 - gather(given.floats, indices))
    store_lanes(found.floats, LANES, where(floats <= small, floats, large / 7))
    found.most = highest(floats)
    found.numbers[0], found.numbers[1] = highest(large), summed(large)
    found.numbers[2], found.numbers[3] = united(small), as_set(small > large)
    found.numbers[4] = nth_member(given.mask | 7 << 50, given.count % 3)
    end = 0
    for start in strides(given.count):
        is_kept = as_flags(given.mask >> start) & first_lanes(given.count - start)
        end = store_where(found.kept, end, is_kept, load_lanes(given.small, start))
        found.numbers[5] += 1
    for spare in range(end, len(found.kept)):
        found.kept[spare] = 0
    return end


def some_input(seed):
    random = Random(seed)
    given = Given(count=seed % (3 * LANES + 1), mask=random.getrandbits(48))
    fill(given.small, (random.randint(-128, 127) for _ in given.small))
    fill(given.large, (random.randint(-(10**6), 10**6) for _ in given.large))
    fill(given.floats, (random.uniform(-200, 200) for _ in given.floats))
    for animal in given.animals:
        animal.low, animal.high = random.randint(-128, 127), random.randint(-128, 127)
        animal.middle, animal.whole = (
            random.randint(-30_000, 30_000),
            random.randint(-(10**9), 10**9),
        )
        animal.unused = -1
    return given


def test_the_python_twins_do_what_they_say():
    given, found = some_input(37), Found()
    kept = [given.small[index] for index in range(37) if given.mask >> index & 1]
    assert found.kept[: use_every_primitive(given, found)] == kept
    assert found.numbers[5] == 3
    assert found.most == max(given.floats[1:17])
    assert found.numbers[1] == sum(given.large[5:21])
    sizes = side_by_side(given.animals).middle.tolist()
    assert sizes == [animal.middle for animal in given.animals] + [0] * (LANES - ANIMALS)


@pytest.mark.compiled
def test_compiled_lanes_equal_their_python_twins():
    compiled = entry_point(use_every_primitive, [Given, Found], title="lanes")
    for seed in range(200):
        given, expected, found = some_input(seed), Found(), Found()
        assert compiled(given, found) == use_every_primitive(given, expected)
        for name, _ in Found._fields_:
            wanted, got = getattr(expected, name), getattr(found, name)
            assert got == wanted if name == "most" else got[:] == wanted[:], (seed, name)


@pytest.mark.compiled
@pytest.mark.parametrize("feature", ["", "avx2"])
def test_and_so_they_do_with_narrower_vectors(feature, tmp_path_factory):
    if feature and f"+{feature}" not in get_host_cpu_features().flatten():
        pytest.skip(f"this processor lacks {feature}")
    test = f"{__file__}::{test_compiled_lanes_equal_their_python_twins.__name__}"
    plain = {"NUMBA_CPU_NAME": "generic", "DINOLAB_CACHE": str(tmp_path_factory.mktemp("c"))}
    plain["NUMBA_CPU_FEATURES"] = feature and f"+{feature}"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test],
        env=os.environ | plain,
        capture_output=True,
        text=True,
    )
    assert "1 passed" in done.stdout, done.stdout


def test_a_record_that_fills_cache_lines_starts_on_one_wherever_it_is_held():
    @record
    class Padded(Record):
        fills_lines = True
        first: Int8

    holder = compose("Holder", {"before": Int8, "held": Annotated[Array[Padded], 2], "after": Int8})
    assert (holder.held.offset, holder.after.offset) == (CACHE_LINE, 3 * CACHE_LINE)
    assert ctypes.sizeof(holder) == 4 * CACHE_LINE
    assert ctypes.addressof(untouched(holder)) % CACHE_LINE == 0

"""Moves lanes about by indices that are known only at run time.

LLVM's portable way goes through memory, so each width of vector has a way of its own here:
AVX-512 moves sixteen lanes, AVX2 eight, and Arm or an older x86 sixteen bytes.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir

from sim.jit.lane_types import LANE, LANE_BYTES, VECTOR, constant, intrinsic, picked, set_of
from sim.jit.lanes import LANES
from sim.jit.lowering import WORD
from sim.jit.numba_internals import cgutils, has_feature

BYTE = ir.IntType(8)
BYTES = ir.VectorType(BYTE, 16)
ARM_SHUFFLE, X86_SHUFFLE = "llvm.aarch64.neon.tbl1.v16i8", "llvm.x86.ssse3.pshuf.b.128"
HALF, QUARTER = LANES // 2, LANES // 4


def _by_pattern(builder: Any, table: Any, indices: Any) -> Any:
    """LLVM makes one instruction of this, where the table fits a register."""
    width, found = table.type.count, table.type(None)
    indices = builder.and_(indices, indices.type([indices.type.element(width - 1)] * width))
    for lane in map(LANE, range(width)):
        item = builder.extract_element(table, builder.extract_element(indices, lane))
        found = builder.insert_element(found, item, lane)
    return found


def _parts(builder: Any, lanes: Any, width: int) -> list[Any]:
    return [picked(builder, lanes, range(first, first + width)) for first in range(0, LANES, width)]


def _moved_bytes(context: Any, builder: Any, table: Any, indices: Any) -> Any:
    """LLVM aborts on Arm if it is left to find this instruction in the pattern."""
    if context.codegen().magic_tuple()[0].startswith(("aarch64", "arm64")):
        name = ARM_SHUFFLE
    elif has_feature(context, "ssse3"):
        name = X86_SHUFFLE
    else:
        return _by_pattern(builder, table, indices)
    return intrinsic(builder, name, BYTES, table, builder.and_(indices, BYTES([BYTE(15)] * 16)))


def _by_avx2(builder: Any, table: Any, indices: Any) -> Any:
    return intrinsic(builder, "llvm.x86.avx2.permd", table.type, table, indices)


def permuted(context: Any, builder: Any, table: Any, indices: Any) -> Any:
    if has_feature(context, "avx512f"):
        return _by_pattern(builder, table, indices)
    if has_feature(context, "avx2"):
        halves = []
        for wanted in _parts(builder, indices, HALF):
            low, high = (_by_avx2(builder, half, wanted) for half in _parts(builder, table, HALF))
            is_high = builder.icmp_signed(
                "!=", builder.and_(wanted, constant([HALF] * HALF)), wanted.type(None)
            )
            halves.append(builder.select(is_high, high, low))
        return picked(builder, halves[0], range(LANES), halves[1])
    found, indices = VECTOR(None), builder.trunc(indices, BYTES)
    for byte in range(LANE_BYTES):
        shift = constant([BYTE.width * byte] * LANES)
        moved = _moved_bytes(
            context, builder, builder.trunc(builder.lshr(table, shift), BYTES), indices
        )
        found = builder.or_(found, builder.shl(builder.zext(moved, VECTOR), shift))
    return found


@cache
def _orders(width: int, units: int) -> bytes:
    """For each set of `width` lanes, its members and then the rest, in `units` to the lane."""
    sets = np.arange(1 << width)[:, None] >> np.arange(width) & 1
    orders = np.argsort(-sets, kind="stable")[..., None] * units + np.arange(units)
    return bytes(orders.astype(np.uint8))


def packed(context: Any, builder: Any, lanes: Any, flags: Any) -> Iterator[tuple[Any, Any]]:
    """Each part of the lanes with its flagged ones first, and how many those are."""
    flagged = set_of(builder, flags)
    if has_feature(context, "avx512f"):
        compress = "llvm.x86.avx512.mask.compress.v16i32"
        yield intrinsic(builder, compress, VECTOR, lanes, lanes, flags), builder.ctpop(flagged)
        return
    width, units = (HALF, 1) if has_feature(context, "avx2") else (QUARTER, LANE_BYTES)
    orders = cgutils.make_bytearray(_orders(width, units))
    orders = context.insert_unique_const(builder.module, "orders", orders)
    orders = builder.bitcast(orders, ir.VectorType(BYTE, width * units).as_pointer())
    for part in _parts(builder, lanes, width):
        kept = builder.and_(flagged, WORD((1 << width) - 1))
        order = builder.load(builder.gep(orders, [kept]), align=1)
        if width == HALF:
            moved = _by_avx2(builder, part, builder.zext(order, part.type))
        else:
            moved = builder.bitcast(
                _moved_bytes(context, builder, builder.bitcast(part, BYTES), order), part.type
            )
        yield moved, builder.ctpop(kept)
        flagged = builder.lshr(flagged, WORD(width))

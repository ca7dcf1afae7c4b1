"""The compiled twins of the functions in `units.py`."""

from typing import Any

from llvmlite import ir
from numba import types

from sim.jit import units
from sim.jit.lane_types import LANE, intrinsic
from sim.jit.lowering import WORD, primitive


def _pointer(builder: Any, kind: Any, record: Any) -> Any:
    item = ir.IntType(8 * kind.size // units.UNITS)
    return builder.bitcast(record, ir.VectorType(item, units.UNITS).as_pointer())


def _add_units(context: Any, builder: Any, sig: Any, args: Any) -> None:
    total, other = (_pointer(builder, sig.args[0], record) for record in args)
    added = builder.add(builder.load(total, align=2), builder.load(other, align=2))
    builder.store(added, total, align=2)


def _rectified_dot(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    values, weights = (builder.load(_pointer(builder, sig.args[0], one), align=2) for one in args)
    zero, wide = values.type(None), ir.VectorType(LANE, units.UNITS)
    active = builder.select(builder.icmp_signed(">", values, zero), values, zero)
    products = builder.mul(builder.sext(active, wide), builder.sext(weights, wide))
    total = intrinsic(builder, f"llvm.vector.reduce.add.v{units.UNITS}i32", LANE, products)
    return builder.sext(total, WORD)


primitive(units.add_units, _add_units, lambda total, other: types.none if total == other else None)
primitive(units.rectified_dot, _rectified_dot, lambda values, weights: types.int64)

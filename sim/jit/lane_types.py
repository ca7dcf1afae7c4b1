"""Lanes and their operators in compiled code, as LLVM's vectors, which any processor can run."""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from sim.jit.lanes import LANES
from sim.jit.numba_internals import cgutils

LANE, LANE_BYTES = ir.IntType(32), 4
VECTOR, BITS = ir.VectorType(LANE, LANES), ir.VectorType(ir.IntType(1), LANES)


class Vector(types.Type):  # type: ignore[misc]
    """Sixteen flags, integers or floats."""

    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"lanes of {item}")


FLAGS, INTEGERS, FLOATS = map(Vector, (types.boolean, types.int32, types.float64))
register_model(Vector)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, ir.VectorType(manager[kind.item].get_value_type(), LANES)
    )
)


def constant(numbers: Sequence[int]) -> Any:
    return ir.Constant(ir.VectorType(LANE, len(numbers)), [LANE(number) for number in numbers])


def picked(builder: Any, first: Any, indices: Sequence[int], second: Any = None) -> Any:
    """The lanes at these fixed indices. Those past `first` are in `second`, or else are zero."""
    return builder.shuffle_vector(first, second or first.type(None), constant(indices))


def intrinsic(builder: Any, name: str, result: Any, *args: Any) -> Any:
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def set_of(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))


def common_type(*kinds: Any) -> Vector | None:
    """The narrowest lanes that can hold values of all these types."""
    items = [getattr(kind, "item", kind) for kind in kinds]
    for vector, held in (
        (FLAGS, types.Boolean),
        (INTEGERS, types.Boolean | types.Integer),
        (FLOATS, types.Boolean | types.Integer | types.Float),
    ):
        if all(isinstance(item, held) for item in items):
            return vector
    return None


def converted(wanted: Vector, context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """A plain number goes into every lane."""
    vector = context.get_value_type(wanted)
    if not isinstance(kind, Vector):
        item = context.cast(builder, value, kind, wanted.item)
        return picked(builder, builder.insert_element(vector(None), item, LANE(0)), [0] * LANES)
    if kind == wanted:
        return value
    if wanted == INTEGERS:
        return builder.zext(value, vector)
    return builder.uitofp(value, vector) if kind == FLAGS else builder.sitofp(value, vector)


LOGICAL = {operator.and_: "and_", operator.or_: "or_", operator.xor: "xor"}
SHIFTS = {operator.lshift: "shl", operator.rshift: "ashr"}
ARITHMETIC = {operator.add: "add", operator.sub: "sub", operator.mul: "mul"}
COMPARISONS = {
    operator.eq: "==",
    operator.ne: "!=",
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
}
# For each operator and each type of its operands, the instruction. Flags have no arithmetic among
# themselves, since NumPy's would differ.
INSTRUCTIONS: dict[Vector, dict[Any, str]] = {
    FLAGS: LOGICAL | {operator.eq: "==", operator.ne: "!="},
    INTEGERS: LOGICAL | SHIFTS | ARITHMETIC | COMPARISONS,
    FLOATS: {function: f"f{name}" for function, name in ARITHMETIC.items()}
    | {operator.truediv: "fdiv"}
    | COMPARISONS,
}


def _operands_type(function: Any, left: Any, right: Any) -> Vector | None:
    common = common_type(left, right)
    if common is None or not any(isinstance(kind, Vector) for kind in (left, right)):
        return None
    common = FLOATS if function is operator.truediv else common
    return common if function in INSTRUCTIONS[common] else None


def _define_binary(function: Any) -> None:
    def typer(left: Any, right: Any) -> Any:
        common = _operands_type(function, left, right)
        return FLAGS if common and function in COMPARISONS else common

    def lowering(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        common = _operands_type(function, *sig.args)
        assert common is not None
        left, right = map(partial(converted, common, context, builder), args, sig.args)
        instruction = INSTRUCTIONS[common][function]
        if function in COMPARISONS:
            compare = builder.fcmp_ordered if common == FLOATS else builder.icmp_signed
            return compare(instruction, left, right)
        if function in SHIFTS:  # a spare lane may hold any number, and LLVM forbids most
            right = builder.and_(right, constant([LANE.width - 1] * LANES))
        return getattr(builder, instruction)(left, right)

    type_callable(function)(lambda context: typer)
    lower_builtin(function, Vector, Vector)(lowering)
    for plain in (types.Number, types.Boolean):
        lower_builtin(function, Vector, plain)(lowering)
        lower_builtin(function, plain, Vector)(lowering)


def _define_unary(function: Any, instruction: str, kinds: Sequence[Vector]) -> None:
    def lowering(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return getattr(builder, instruction)(args[0])

    type_callable(function)(lambda context: lambda kind: kind if kind in kinds else None)
    lower_builtin(function, Vector)(lowering)


for _function in INSTRUCTIONS[INTEGERS] | INSTRUCTIONS[FLOATS]:
    _define_binary(_function)
_define_unary(operator.invert, "not_", [FLAGS, INTEGERS])
_define_unary(operator.neg, "neg", [INTEGERS])

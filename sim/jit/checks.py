"""The checks that are compiled into users' games. Each makes its function fail.

The message is found afterwards, by playing the same game as Python.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import TypingError, types

from sim.jit.kernels import MOST_PASSES

WORD = ir.IntType(64)
WITH_OVERFLOW = {
    operator.add: "sadd_with_overflow",
    operator.sub: "ssub_with_overflow",
    operator.mul: "smul_with_overflow",
}


def _fail_if(context: Any, builder: Any, is_broken: Any) -> None:
    with builder.if_then(is_broken, likely=False):
        context.call_conv.return_user_exc(builder, OverflowError, ())


def check_store(context: Any, builder: Any, place: Any, kind: Any, value: Any) -> None:
    """That a value of this `kind` fits a field or an item of the type `place`."""
    if isinstance(place, types.Integer) and isinstance(kind, types.Float):
        raise TypingError(
            "a fraction would be cut to a whole number here. Use //, int() or round()"
        )
    if isinstance(place, types.Integer) and isinstance(kind, types.Integer) and place.bitwidth < 64:
        wide = context.cast(builder, value, kind, types.int64)
        kept = context.cast(
            builder, context.cast(builder, wide, types.int64, place), place, types.int64
        )
        _fail_if(context, builder, builder.icmp_signed("!=", kept, wide))


def check_arithmetic(context: Any, builder: Any, operation: Any, left: Any, right: Any) -> None:
    """That the result fits 64 bits."""
    if operation in WITH_OVERFLOW:
        result = getattr(builder, WITH_OVERFLOW[operation])(left, right)
        _fail_if(context, builder, builder.extract_value(result, 1))
    elif operation is operator.lshift:
        _fail_if(context, builder, builder.icmp_unsigned(">=", right, WORD(64)))
        back = builder.ashr(builder.shl(left, right), right)
        _fail_if(context, builder, builder.icmp_signed("!=", back, left))
    elif operation is operator.pow:
        real = ir.DoubleType()
        power = builder.module.declare_intrinsic("llvm.pow", [real])
        size = builder.call(power, [builder.sitofp(one, real) for one in (left, right)])
        _fail_if(
            context, builder, builder.fcmp_ordered(">=", builder.fmul(size, size), real(2.0**126))
        )


def count_a_pass(context: Any, builder: Any) -> None:
    """Through a `while` loop, which must end."""
    with builder.goto_entry_block():
        counter = builder.alloca(WORD)
        builder.store(WORD(0), counter)
    passes = builder.add(builder.load(counter), WORD(1))
    builder.store(passes, counter)
    _fail_if(context, builder, builder.icmp_signed(">", passes, WORD(MOST_PASSES)))

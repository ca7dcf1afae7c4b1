"""The compiled twins of the functions in `lanes.py`."""

from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import (
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
)

from sim.jit import lanes
from sim.jit.lane_types import (
    BITS,
    FLAGS,
    FLOATS,
    INTEGERS,
    LANE,
    LANE_BYTES,
    VECTOR,
    Vector,
    common_type,
    constant,
    converted,
    intrinsic,
    picked,
    set_of,
)
from sim.jit.lanes import LANES
from sim.jit.lowering import WORD, FieldArray, primitive, tagged_item
from sim.jit.numba_internals import AttributeTemplate, RefType, cgutils, iternext_impl, signature
from sim.jit.shuffle_lowering import packed, permuted

# Loading and storing


def _lanes_of(array: Any) -> Vector:
    return FLOATS if isinstance(array.dtype, types.Float) else INTEGERS


def _pointer(context: Any, builder: Any, kind: Any, array: Any, start: Any, length: int) -> Any:
    array = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        # A slice is followed by the rest of its field, where there is room for a last stride.
        room = WORD(kind.shape[0] - length + 1) if isinstance(kind, FieldArray) else array.nitems
        cgutils.do_boundscheck(context, builder, start, room)
    return builder.gep(array.data, [start], inbounds=True)


def _widened(builder: Any, items: Any) -> Any:
    is_narrow = isinstance(items.type.element, ir.IntType) and items.type != VECTOR
    return builder.sext(items, VECTOR) if is_narrow else items


def _load(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    first = _pointer(context, builder, sig.args[0], args[0], args[1], LANES)
    run = builder.bitcast(first, ir.VectorType(first.type.pointee, LANES).as_pointer())
    return _widened(builder, tagged_item(builder.load(run, align=1), sig.args[0]))


def _gather(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    kind = sig.args[0]
    items = ir.VectorType(context.get_data_type(kind.dtype), LANES)(None)
    for lane in map(LANE, range(LANES)):
        index = builder.zext(builder.extract_element(args[1], lane), WORD)
        item = builder.load(_pointer(context, builder, kind, args[0], index, 1))
        items = builder.insert_element(items, tagged_item(item, kind), lane)
    return _widened(builder, items)


def _write(context: Any, builder: Any, kind: Any, array: Any, start: Any, items: Any) -> None:
    first = _pointer(context, builder, kind, array, start, items.type.count)
    stored = ir.VectorType(first.type.pointee, items.type.count)
    items = items if items.type == stored else builder.trunc(items, stored)
    store = builder.store(items, builder.bitcast(first, stored.as_pointer()), align=1)
    tagged_item(store, kind)


def _store(context: Any, builder: Any, sig: Any, args: Any) -> None:
    _write(context, builder, sig.args[0], *args)


def _store_where(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array, end, flags, items = args
    for kept, count in packed(context, builder, items, flags):
        _write(context, builder, sig.args[0], array, end, kept)
        end = builder.add(end, count)
    return end


class Strides(types.SimpleIteratorType):  # type: ignore[misc]
    """The iterator behind `strides`: a pointer to the next start, and the count."""

    def __init__(self) -> None:
        super().__init__("strides", types.int64)


def _strides(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    iterator = context.make_helper(builder, sig.return_type)
    iterator.start, iterator.count = cgutils.alloca_once_value(builder, WORD(0)), args[0]
    return iterator._getvalue()


def _next_stride(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    iterator = context.make_helper(builder, sig.args[0], args[0])
    start = builder.load(iterator.start)
    is_first = builder.icmp_signed("==", start, WORD(0))
    result.set_valid(builder.or_(is_first, builder.icmp_signed("<", start, iterator.count)))
    result.yield_(start)
    builder.store(builder.add(start, WORD(LANES), flags=("nuw", "nsw")), iterator.start)


_STRIDES_FIELDS = [("start", types.EphemeralPointer(types.int64)), ("count", types.int64)]
register_model(Strides)(lambda manager, kind: models.StructModel(manager, kind, _STRIDES_FIELDS))
lower_builtin("iternext", Strides)(iternext_impl(RefType.UNTRACKED)(_next_stride))


# Records side by side


class Columns(types.Type):  # type: ignore[misc]
    """What `side_by_side` gives: a pointer to an array of records."""

    def __init__(self, array: Any) -> None:
        self.record, self.count = array.dtype, array.shape[0]
        super().__init__(f"{self.count} of {self.record} side by side")


def _type_side_by_side(records: Any) -> Any:
    count, (words, odd_bytes) = records.shape[0], divmod(records.dtype.size, LANE_BYTES)
    fits = count <= LANES <= count * words and not odd_bytes
    return Columns(records) if fits else None


def _side_by_side(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array = context.make_array(sig.args[0])(context, builder, args[0])
    return builder.bitcast(array.data, LANE.as_pointer())


class ColumnTyping(AttributeTemplate):  # type: ignore[misc]
    key = Columns

    def generic_resolve(self, columns: Any, name: str) -> Any:
        field = columns.record.typeof(name)
        fits = isinstance(field, types.Integer) and field.signed and field.bitwidth <= LANE.width
        return INTEGERS if fits else None


def _column(context: Any, builder: Any, columns: Any, words: Any, name: str) -> Any:
    """Picks the 32-bit word that holds the field out of each record, and the field out of that."""
    word, byte = divmod(columns.record.offset(name), LANE_BYTES)
    stride, width = columns.record.size // LANE_BYTES, columns.record.typeof(name).bitwidth
    holding, length = VECTOR(None), stride * columns.count

    def run_from(start: int) -> tuple[Any, list[int]]:
        start = min(start, length - LANES)
        run = builder.bitcast(builder.gep(words, [WORD(start)]), VECTOR.as_pointer())
        return builder.load(run, align=1), list(range(start, start + LANES))

    for start in range(0, length, 2 * LANES):
        (first, in_first), (second, in_second) = run_from(start), run_from(start + LANES)
        held, wanted = in_first + in_second, [lane * stride + word for lane in range(LANES)]
        is_here = [start <= index and index in held for index in wanted]
        indices = [held.index(index) if index in held else 0 for index in wanted]
        chosen = [LANES + lane if is_here[lane] else lane for lane in range(LANES)]
        holding = picked(builder, holding, chosen, picked(builder, first, indices, second))
    at_the_top = builder.shl(holding, constant([LANE.width - width - 8 * byte] * LANES))
    return builder.ashr(at_the_top, constant([LANE.width - width] * LANES))


register_model(Columns)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, LANE.as_pointer())
)
infer_getattr(ColumnTyping)
lower_getattr_generic(Columns)(_column)


# Across the lanes


def _look_up(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return permuted(context, builder, *args)


def _shifted(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    first = converted(INTEGERS, context, builder, args[1], sig.args[1])
    return picked(builder, args[0], [LANES, *range(LANES - 1)], first)


def _in_order(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    """Batcher's bitonic network. Each step orders pairs of lanes whose numbers differ by `flip`."""
    items = args[0]
    for flip in (1, 3, 1, 7, 2, 1, 15, 4, 2, 1):
        others = picked(builder, items, [lane ^ flip for lane in range(LANES)])
        is_less = builder.icmp_signed("<", items, others)
        low, high = builder.select(is_less, items, others), builder.select(is_less, others, items)
        kept = [lane + LANES * (lane ^ flip < lane) for lane in range(LANES)]
        items = picked(builder, low, kept, high)
    return items


def _type_where(condition: Any, when_true: Any, when_false: Any) -> Any:
    common = common_type(when_true, when_false)
    if any(isinstance(kind, Vector) for kind in (condition, when_true, when_false)):
        return common
    if common is None:  # two records
        return when_true if when_true == when_false else None
    return types.int64 if common == INTEGERS else common.item


def _where(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    condition, kind = args[0], sig.return_type
    if sig.args[0] != FLAGS:
        condition = context.cast(builder, condition, sig.args[0], types.boolean)
    choices = [
        converted(kind, context, builder, value, given)
        if isinstance(kind, Vector)
        else context.cast(builder, value, given, kind)
        for value, given in zip(args[1:], sig.args[1:], strict=True)
    ]
    chosen = builder.select(condition, *choices)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


def _sizes_of(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return intrinsic(builder, "llvm.ctpop.v16i32", VECTOR, args[0])


def _as_set(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return set_of(builder, args[0])


def _as_flags(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.bitcast(builder.trunc(args[0], ir.IntType(LANES)), BITS)


def _reduced(operation: str, context: Any, builder: Any, sig: Any, args: Any) -> Any:
    name = f"llvm.vector.reduce.{operation}.v16i32"
    return builder.sext(intrinsic(builder, name, LANE, args[0]), WORD)


def _highest(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    if sig.args[0] == INTEGERS:
        return _reduced("smax", context, builder, sig, args)
    items = args[0]
    while items.type.count > 1:  # LLVM's own reduction is slow, for the sake of NaNs
        half = items.type.count // 2
        low, high = (picked(builder, items, range(start, start + half)) for start in (0, half))
        items = builder.select(builder.fcmp_ordered(">", low, high), low, high)
    return builder.extract_element(items, LANE(0))


def _takes(result: Any, *arguments: Any) -> Any:
    """A typer for a function of one or two arguments whose types are fixed."""
    fixed = signature(result, *arguments)
    return (lambda first: fixed) if len(arguments) == 1 else (lambda first, second: fixed)


_INT = types.int64
primitive(lanes.lane_numbers, lambda *_: constant(range(LANES)), lambda: INTEGERS)
primitive(lanes.strides, _strides, _takes(Strides(), _INT))
primitive(lanes.load_lanes, _load, lambda array, start: signature(_lanes_of(array), array, _INT))
primitive(lanes.gather, _gather, lambda array, at: signature(_lanes_of(array), array, INTEGERS))
primitive(
    lanes.store_lanes,
    _store,
    lambda array, start, items: signature(types.none, array, _INT, _lanes_of(array)),
)
primitive(
    lanes.store_where,
    _store_where,
    lambda array, start, flags, items: signature(_INT, array, _INT, FLAGS, INTEGERS),
)
primitive(lanes.side_by_side, _side_by_side, _type_side_by_side)
primitive(lanes.shifted, _shifted, _takes(INTEGERS, INTEGERS, _INT))
primitive(lanes.look_up, _look_up, _takes(INTEGERS, INTEGERS, INTEGERS))
primitive(lanes.in_order, _in_order, _takes(INTEGERS, INTEGERS))
primitive(lanes.where, _where, _type_where)
primitive(lanes.sizes_of, _sizes_of, _takes(INTEGERS, INTEGERS))
primitive(lanes.as_set, _as_set, _takes(_INT, FLAGS))
primitive(lanes.as_flags, _as_flags, _takes(FLAGS, _INT))
primitive(lanes.highest, _highest, lambda items: types.float64 if items == FLOATS else _INT)
primitive(lanes.summed, partial(_reduced, "add"), _takes(_INT, INTEGERS))
primitive(lanes.united, partial(_reduced, "or"), _takes(_INT, INTEGERS))

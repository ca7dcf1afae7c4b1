"""Fixed-size records, declared like dataclasses.

A record is a ctypes structure. Python reads its fields as plain integers, so interpreted
arithmetic never wraps, and compiled code takes the same memory by pointer.
"""

import ctypes
import hashlib
import inspect
import math
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_origin, overload

import numpy as np

from sim.jit.checked_records import checked_fields
from sim.user_code import is_ours

Item = TypeVar("Item")
CACHE_LINE = 64  # bytes

Bool = Annotated[bool, ctypes.c_bool]
Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
Int64 = Annotated[int, ctypes.c_int64]
UInt64 = Annotated[int, ctypes.c_uint64]
Float = Annotated[float, ctypes.c_double]


class Array(Protocol[Item]):
    """A run of items. As a field it is declared `Annotated[Array[Int8], LENGTH]`."""

    @overload
    def __getitem__(self, index: int, /) -> Item: ...
    @overload
    def __getitem__(self, index: slice, /) -> "Array[Item]": ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Item]: ...


class Record(ctypes.Structure):
    """The base of every record. Calling the class inside a kernel makes a zeroed local one."""

    # Names the class and its layout alike in every process, as Numba's cache needs.
    tag: ClassVar[str]
    # Set in a record that is copied at every decision: whole cache lines copy twice as fast.
    fills_lines: ClassVar[bool] = False


RecordClass = TypeVar("RecordClass", bound=type[Record])
RECORDS: dict[str, type[Record]] = {}


class Elsewhere(ctypes.c_int64):
    """The address of a NumPy array. As a field it reads as that array, which cannot be written."""

    dtype: ClassVar[np.dtype[Any]]
    shape: ClassVar[tuple[int, ...]]


@cache
def elsewhere(dtype: np.dtype[Any], shape: tuple[int, ...]) -> Any:
    return type(
        "Elsewhere", (Elsewhere,), {"dtype": dtype, "shape": shape, "tag": f"{dtype}{shape}"}
    )


class _ArrayField:
    """Whoever sets it keeps the array alive."""

    size = ctypes.sizeof(Elsewhere)

    def __init__(self, offset: int, ctype: type[Elsewhere]) -> None:
        self.offset, self._ctype = offset, ctype

    def _cell(self, owner: Record) -> ctypes.c_int64:
        return ctypes.c_int64.from_address(ctypes.addressof(owner) + self.offset)

    def __get__(self, owner: Record | None, _: type) -> Any:
        if owner is None:
            return self
        dtype, shape = self._ctype.dtype, self._ctype.shape
        memory = (ctypes.c_char * (dtype.itemsize * math.prod(shape))).from_address(
            self._cell(owner).value
        )
        return np.frombuffer(memoryview(memory).toreadonly(), dtype).reshape(shape)

    def __set__(self, owner: Record, array: Any) -> None:
        self._cell(owner).value = array.ctypes.data


class ItemsInUse:
    """An attribute of a record that reads as the first `count` of its `items`."""

    def __get__(self, owner: Any, _: type) -> tuple[int, ...]:
        return tuple(owner.items[: owner.count]) if owner is not None else self  # type: ignore[return-value]


def record(cls: RecordClass) -> RecordClass:
    """Lay out a class's annotated fields, in order."""
    fields = [(name, _ctype(hint)) for name, hint in inspect.get_annotations(cls).items()]
    if not is_ours(cls.__module__):
        fields = checked_fields(cls, fields)
    fields = _padded(cls, fields)
    cls._fields_ = fields
    for name, ctype in fields:
        if issubclass(ctype, Elsewhere):
            setattr(cls, name, _ArrayField(getattr(cls, name).offset, ctype))
    cls.tag = _tag(cls.__module__, cls.__name__, fields)
    RECORDS[cls.tag] = cls
    return cls


def _padded(cls: type[Record], fields: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """Whatever holds a record that fills cache lines fills them too, and starts it on one."""
    padded: list[tuple[str, Any]] = []

    def pad_to_a_line() -> None:
        if padded:
            so_far = type("SoFar", (ctypes.Structure,), {"_fields_": padded})
            last = getattr(so_far, padded[-1][0])
            if gap := -(last.offset + last.size) % CACHE_LINE:
                padded.append((f"_gap_{len(padded)}", ctypes.c_int8 * gap))

    for name, ctype in fields:
        if getattr(
            ctype._type_ if issubclass(ctype, ctypes.Array) else ctype, "fills_lines", False
        ):
            cls.fills_lines = True
            pad_to_a_line()
        padded.append((name, ctype))
    if cls.fills_lines:
        pad_to_a_line()
    return padded


def compose(name: str, fields: dict[str, Any]) -> Any:
    """The record class with these fields, for layouts that depend on the game or the policy."""
    return _composed(name, tuple((key, _ctype(hint)) for key, hint in fields.items()))


@cache
def _composed(name: str, fields: tuple[tuple[str, Any], ...]) -> type[Record]:
    return record(type(name, (Record,), {"__annotations__": dict(fields), "__module__": __name__}))


def untouched(cls: Any) -> Any:
    """A zeroed record that starts a cache line, and takes no memory until it is written.

    Lists of moves are sized for the worst case, and thousands of games can each have several.
    """
    memory = np.zeros(ctypes.sizeof(cls) + CACHE_LINE, np.uint8)
    return cls.from_buffer(memory, -memory.ctypes.data % CACHE_LINE)


def fill(array: Array[Item], items: Iterable[Item]) -> int:
    """Write items at the start of an array, and return how many there were."""
    count = 0
    for count, item in enumerate(items, 1):
        array[count - 1] = item
    return count


def _ctype(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return hint
    base, detail = get_args(hint)
    return _ctype(get_args(base)[0]) * detail if get_origin(base) is Array else detail


def _tag(module: str, name: str, fields: list[tuple[str, Any]]) -> str:
    layout = repr((module, [(key, _layout(ctype)) for key, ctype in fields]))
    return f"{name}_{hashlib.sha256(layout.encode()).hexdigest()[:8]}"


def _layout(ctype: Any) -> str:
    if issubclass(ctype, ctypes.Array):
        return f"{_layout(ctype._type_)}[{ctype._length_}]"
    return str(getattr(ctype, "tag", ctype.__name__))

"""Fixed-size records, declared like dataclasses.

A record is a ctypes structure. Python reads its fields as plain integers, so interpreted
arithmetic never wraps, and compiled code takes the same memory by pointer.
"""

import ctypes
import hashlib
import inspect
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_origin, overload

import numpy as np

Item = TypeVar("Item")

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


RecordClass = TypeVar("RecordClass", bound=type[Record])
RECORDS: dict[str, type[Record]] = {}


def record(cls: RecordClass) -> RecordClass:
    """Lay out a class's annotated fields, in order."""
    fields = [(name, _ctype(hint)) for name, hint in inspect.get_annotations(cls).items()]
    cls._fields_ = fields
    cls.tag = _tag(cls.__module__, cls.__name__, fields)
    RECORDS[cls.tag] = cls
    return cls


def compose(name: str, fields: dict[str, Any]) -> Any:
    """The record class with these fields, for layouts that depend on the game or the policy."""
    known = RECORDS.get(_tag(__name__, name, [(key, _ctype(hint)) for key, hint in fields.items()]))
    return known or record(
        type(name, (Record,), {"__annotations__": fields, "__module__": __name__})
    )


def untouched(cls: Any) -> Any:
    """A zeroed record whose pages take no memory until they are written.

    Lists of moves are sized for the worst case, and thousands of games can each have several.
    """
    return cls.from_buffer(np.zeros(ctypes.sizeof(cls), np.uint8))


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

"""Makes a user's records refuse, as Python, what their compiled code refuses.

ctypes alone would wrap a number that is too large, and count a negative index from the end.
"""

import ctypes
from typing import Any

RANGES = {
    ctypes.c_int8: ("Int8", range(-(2**7), 2**7)),
    ctypes.c_int16: ("Int16", range(-(2**15), 2**15)),
    ctypes.c_int32: ("Int32", range(-(2**31), 2**31)),
    ctypes.c_int64: ("Int64", range(-(2**63), 2**63)),
    ctypes.c_uint64: ("UInt64", range(2**64)),
}


def checked_fields(cls: Any, fields: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """The fields with checked arrays. The class is made to check its own stores."""
    ctypes_of = dict(fields)

    def store(record: Any, name: str, value: Any) -> None:
        if name not in ctypes_of:
            raise AttributeError(f"{cls.__name__} has no field {name}")
        _check_value(name, ctypes_of[name], value)
        ctypes.Structure.__setattr__(record, name, value)

    cls.__setattr__ = store
    return [(name, _checked_array(name, ctype)) for name, ctype in fields]


def _check_value(name: str, ctype: Any, value: Any) -> None:
    if ctype in RANGES:
        kind, held = RANGES[ctype]
        if not hasattr(value, "__index__"):
            raise TypeError(f"{name} is an {kind}, which holds whole numbers and not {value!r}")
        if int(value) not in held:
            raise OverflowError(
                f"{name} is an {kind}, which holds {held[0]:,} to {held[-1]:,} and not {value:,}"
            )


def _checked_array(name: str, ctype: Any) -> Any:
    if not issubclass(ctype, ctypes.Array):
        return ctype
    length, item = ctype._length_, _checked_array(name, ctype._type_)

    def check_index(index: Any) -> None:
        if not isinstance(index, slice) and not 0 <= index < length:
            raise IndexError(f"{name} has the places 0 to {length - 1} and not {index}")

    class Checked(ctypes.Array):  # type: ignore[type-arg]
        _length_, _type_ = length, item

        def __iter__(self) -> Any:
            return iter(self[:])

        def __getitem__(self, index: Any) -> Any:
            check_index(index)
            return super().__getitem__(index)

        def __setitem__(self, index: Any, value: Any) -> None:
            check_index(index)
            for one in value if isinstance(index, slice) else [value]:
                _check_value(name, item, one)
            super().__setitem__(index, value)

    Checked.__name__ = f"the row {name}"
    return Checked

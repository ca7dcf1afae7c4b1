"""One source that runs both as Python and compiled.

Game code needs only the names below. Numba is imported when something is first compiled.
"""

from sim.jit.kernels import (
    Code,
    call_at,
    clear,
    copy,
    copy_start,
    count_members,
    generic,
    kernel,
    lowest_member,
    members,
    nth,
    nth_member,
    outlined,
    prefetch,
)
from sim.jit.records import (
    Array,
    Bool,
    Float,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    UInt64,
    compose,
    fill,
    record,
)

__all__ = [
    "Array",
    "Bool",
    "Code",
    "Float",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "Record",
    "UInt64",
    "call_at",
    "clear",
    "compose",
    "copy",
    "copy_start",
    "count_members",
    "fill",
    "generic",
    "kernel",
    "lowest_member",
    "members",
    "nth",
    "nth_member",
    "outlined",
    "prefetch",
    "record",
]

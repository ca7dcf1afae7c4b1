"""One source that runs both as Python and compiled.

Game code needs only the names below. Numba is imported when something is first compiled.
"""

from sim.jit.kernels import (
    Code as Code,
    as_written as as_written,
    call_at as call_at,
    call_with as call_with,
    clear as clear,
    contains as contains,
    copy as copy,
    copy_bytes as copy_bytes,
    copy_start as copy_start,
    count_members as count_members,
    faster as faster,
    first_items as first_items,
    first_members as first_members,
    generic as generic,
    kernel as kernel,
    lowest_member as lowest_member,
    members as members,
    nth as nth,
    nth_member as nth_member,
    only as only,
    outlined as outlined,
    part_at as part_at,
    peek as peek,
    poke as poke,
    prefetch as prefetch,
    record_at as record_at,
    tell as tell,
    without as without,
)
from sim.jit.records import (
    Array as Array,
    Bool as Bool,
    Float as Float,
    Int8 as Int8,
    Int16 as Int16,
    Int32 as Int32,
    Int64 as Int64,
    Record as Record,
    UInt64 as UInt64,
    compose as compose,
    fill as fill,
    record as record,
)

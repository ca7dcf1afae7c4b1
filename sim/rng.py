"""Random streams (SplitMix64), carried explicitly so that a game depends only on its keys."""

import hashlib

from sim.jit import Array, Record, UInt64, count_members, kernel, nth_member, record

# Numba reads a constant of 2**63 or more as unsigned, and Python needs the mask to wrap.
WORD_MASK = 0xFFFFFFFFFFFFFFFF
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIX_FIRST = 0xBF58476D1CE4E5B9
MIX_SECOND = 0x94D049BB133111EB
KEY_MASK = 0x7FFFFFFFFFFFFFFF


@record
class Stream(Record):
    position: UInt64


def root_key(seed: int, purpose: str) -> int:
    """A key for one use of a seed. A one-way hash, so that no key gives away another."""
    digest = hashlib.blake2b(f"{purpose}:{seed}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") & KEY_MASK


@kernel
def next_word(stream: Stream) -> int:
    """64 random bits, unsigned."""
    stream.position = (stream.position + GOLDEN_GAMMA) & WORD_MASK
    word = stream.position
    word = ((word ^ (word >> 30)) * MIX_FIRST) & WORD_MASK
    word = ((word ^ (word >> 27)) * MIX_SECOND) & WORD_MASK
    return word ^ (word >> 31)


@kernel
def next_key(stream: Stream) -> int:
    """63 random bits, which fit a signed integer."""
    return next_word(stream) & KEY_MASK


@kernel
def sub_key(key: int, number: int) -> int:
    """The key of one of a key's independent sub-streams."""
    stream = Stream()
    stream.position = number
    stream.position = key ^ next_key(stream)
    return next_key(stream)


@kernel
def below(stream: Stream, bound: int) -> int:
    """A whole number from 0 to `bound` - 1. Its bias is under `bound` / 2**32."""
    return ((next_key(stream) >> 31) * bound) >> 32


@kernel
def uniform(stream: Stream) -> float:
    """A number from 0 up to, but not including, 1."""
    return (next_key(stream) >> 10) * 2.0**-53


@kernel
def random_member(stream: Stream, mask: int) -> int:
    """The number of one of the set bits."""
    return nth_member(mask, below(stream, count_members(mask)))


@kernel
def shuffle(stream: Stream, items: Array[int], count: int) -> None:
    """Shuffle the first `count` items in place."""
    for last in range(count - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]

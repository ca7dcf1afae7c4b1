"""Turns Numba's long messages into a line about the user's code."""

import re
import textwrap
from typing import Any

from sim.user_code import at_function, at_line

# Lines of Numba's messages that say nothing about the user's code.
BOILERPLATE = re.compile(r"^(Failed in|During:|Pass |File |<source|\^|$)")
LONGEST_REASON = 200


class Uncompilable(BaseException):
    """A function of a user's game cannot be compiled. Numba would wrap an `Exception`."""


def compile_error(error: Exception, function: Any) -> str:
    """The reason, and the line of this function that it is about."""
    file = function.__code__.co_filename
    place = re.search(rf"{re.escape(file)} \((\d+)\)", str(error)) or re.search(
        r'", line (\d+)', str(error)
    )
    return f"{reason_of(error)} {at_line(file, int(place[1])) if place else at_function(function)}"


def reason_of(error: BaseException) -> str:
    if isinstance(error, KeyError):  # how Numba meets a name that a record lacks
        return f"there is no field {error}"
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    lines = [line.strip() for line in text.splitlines() if not BOILERPLATE.match(line.strip())]
    reason = re.sub(r"_[0-9a-f]{8}\b", "", lines[0]) if lines else type(error).__name__
    if "NRT" in text:
        reason = "it makes a list, an array or a text, and kernel code allocates nothing"
    elif "yield in a closure" in text:
        reason = "it has a comprehension, as in sum(... for ...). Write a loop"
    elif "readonly array" in text and re.search("setitem|Cannot modify", text):
        reason = "it writes to a global array, which compiled code can only read"
    elif call := re.search(r"No implementation of function .*\s+>>> (.*)", text):
        reason = f"it cannot do {call[1]}"
    return textwrap.shorten(
        re.sub(r"Record\(.*, (True|False)\)", "a record", reason), LONGEST_REASON
    )

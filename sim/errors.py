"""The error for a user's mistake, and the wording that helps to mend one."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

LONGEST_QUOTE = 60
MOST_LISTED = 12


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the cause."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where any mistake found inside was made."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


@lru_cache(maxsize=4096)  # a deck repeats a few words thousands of times
def normal(name: str) -> str:
    """A name as the lab spells it: `Hard Shell` and `hard-shell` become `hard_shell`."""
    return re.sub(r"[\s_]+|(?<=[a-z])-(?=[a-z])", "_", _folded(name))


def _folded(text: str) -> str:
    # NFKC turns no-break spaces into spaces; word processors also swap in the minus sign.
    return unicodedata.normalize("NFKC", text).replace("−", "-").strip().casefold()


def quoted(value: object) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def suggestion(name: str, valid: Iterable[str]) -> str:
    """The nearest valid name, and the others if they are few."""
    names = list(dict.fromkeys(valid))
    nearest = difflib.get_close_matches(normal(name[: 4 * LONGEST_QUOTE]), names, 1, cutoff=0)
    if not nearest:
        return "There is none to choose from."
    others = f" Choose from: {', '.join(names)}." if 1 < len(names) <= MOST_LISTED else ""
    return f"The nearest is '{nearest[0]}'.{others}"


def known(name: str, valid: Iterable[str], kind: str) -> str:
    """The valid name that `name` spells, whatever its case and spacing."""
    names = list(valid)
    if normal(name) not in names:
        raise InputError(f"unknown {kind} {quoted(name)}. {suggestion(name, names)}")
    return normal(name)

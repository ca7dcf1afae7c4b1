"""Writes commands that the user can paste into this system's shell."""

import re
import shlex
import sys
from collections.abc import Iterable

PLAIN_IN_CMD = re.compile(r"[\w+=:./\\-]+")


def command_line(words: Iterable[object]) -> str:
    quote = _quoted_for_cmd if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quoted_for_cmd(word: str) -> str:
    if PLAIN_IN_CMD.fullmatch(word):
        return word
    if word.count("%") > 1:  # cmd.exe expands %NAME% even inside quotes
        return "^%".join(_quoted_for_cmd(part) if part else "" for part in word.split("%"))
    # Backslashes count in pairs before a quote. A doubled quote keeps cmd.exe inside the quotes.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'

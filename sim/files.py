"""Reads the TOML and JSON files that people write, however their editor saved them."""

import json
import os
import re
import tomllib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import chardet

from sim.errors import InputError, normal, quoted

MEGABYTE = 2**20
LARGEST_FILE = MEGABYTE
DEEPEST_NESTING = 32
LONGEST_LINE = 100_000
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]

Document = dict[str, Any]


def expanded(path: str | Path) -> Path:
    """With `~` as the home folder. `Path.expanduser` raises on a name that only looks like one."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_bytes(path: Path, largest: int = LARGEST_FILE) -> bytes:
    try:
        with expanded(path).open("rb") as file:
            content = file.read(largest + 1)
    except OSError as error:
        saved = Path(f"{expanded(path)}.txt")  # as Notepad names it, and Explorer hides
        hint = f". There is a {saved.name}." if os.path.isfile(saved) else ""  # noqa: PTH113
        raise InputError(f"cannot read {path}: {error.strerror}{hint}") from None
    if len(content) > largest:
        raise InputError(f"{path} is too large: the limit is {largest // MEGABYTE} MB")
    return content


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    content = read_bytes(path, largest)
    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=largest)
    try:
        text = content.decode(found["encoding"] or "utf-8")
    except UnicodeError:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252") from None
    if not text.strip():
        raise InputError(f"{path} is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_document(path: Path) -> Document:
    """A TOML or JSON file, with its keys in their normal spelling."""
    text = read_text(path)
    is_json = path.suffix.lower() == ".json" or text.lstrip().startswith("{")
    return parse_json(text, str(path)) if is_json else parse_toml(text, str(path))


def parse_json(text: str, source: str) -> Document:
    return _parsed(partial(json.loads, object_pairs_hook=_without_repeats), "JSON", text, source)


def parse_toml(text: str, source: str) -> Document:
    # The parser's time grows with the square of a dotted key's length.
    for line in text.splitlines():
        key = line.partition("#")[0].partition("=")[0]
        if len(line) > LONGEST_LINE or (key.count(".") > DEEPEST_NESTING and "," not in key):
            raise _too_deep(source)
    return _parsed(tomllib.loads, "TOML", text, source)


def _parsed(parse: Callable[[str], Any], language: str, text: str, source: str) -> Document:
    try:
        document = parse(_plain_spaces(text))
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        raise InputError(f"{source} is not valid {language}: {_with_line(error, text)}") from None
    return tidy(document, source)


def _plain_spaces(text: str) -> str:
    """No-break spaces come with text pasted from a page, and cannot be told from spaces by eye."""
    return text.replace("\u00a0", " ").replace("\u202f", " ")


def _with_line(error: ValueError, text: str) -> str:
    place = re.search(r"line (\d+)", str(error))
    line = "".join(text.split("\n")[int(place[1]) - 1 :][:1]) if place else ""
    return f"{error}, in {quoted(line.strip())}" if line.strip() else str(error)


def parse_value(text: str) -> Any:
    """A value typed on the command line: TOML if it reads as that, and otherwise a word."""
    text = text.strip()
    spelled = text.lower() if text.lower() in ("true", "false") else text
    try:
        document = parse_toml(f"value = {spelled}", "the value")
    except InputError:
        return text
    return document["value"] if len(document) == 1 else text


def tidy(document: Any, source: str) -> Document:
    """A copy of a document with its keys in their normal spelling."""
    if not isinstance(document, dict):
        raise InputError(f"{source} must hold keys and their values, not {quoted(document)}")
    tidied: Document = _tidied(document, source, 0)
    return tidied


def _tidied(value: Any, source: str, depth: int) -> Any:
    if depth > DEEPEST_NESTING:
        raise _too_deep(source)
    if isinstance(value, dict):
        items = [
            (normal(str(key)), _tidied(item, source, depth + 1)) for key, item in value.items()
        ]
        try:
            return _without_repeats(items)
        except ValueError as error:
            raise InputError(f"{source}: {error}") from None
    if isinstance(value, list | tuple):
        return [_tidied(item, source, depth + 1) for item in value]
    return value.tolist() if hasattr(value, "dtype") else value  # NumPy's numbers and arrays


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> Document:
    document: Document = {}
    for key, value in pairs:
        if key in document:
            raise ValueError(f"the key {quoted(key)} is given twice")
        document[key] = value
    return document


def _too_deep(source: str) -> InputError:
    return InputError(
        f"{source} is nested too deeply or has too long a line: the limits are "
        f"{DEEPEST_NESTING} levels and {LONGEST_LINE:,} characters"
    )

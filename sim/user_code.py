"""Tells the user's own code from ours and from libraries', also in an error."""

import ast
import linecache
import sys
import sysconfig
import textwrap
import traceback
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from sim.files import read_text

OUR_PACKAGES = ("sim", "policies", "experiments", "dinolab")
LOADED_FILES = ("dinolab_game_", "dinolab_plugin_")  # how the modules of users' files are named
LIBRARY_FOLDERS = [
    *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")),
    Path(sys.base_exec_prefix, "DLLs"),  # the standard library's compiled modules, on Windows
]


def plain_function(value: Any) -> Any:
    """The Python function behind a Numba-decorated one."""
    return getattr(value, "py_func", value) if is_numbas(value) else value


def is_numbas(value: Any) -> bool:
    """Whether it is one of Numba's callables: a decorated function, or a type such as `int64`."""
    return type(value).__module__.startswith("numba") and callable(value)


def is_users(value: Any) -> bool:
    """Whether a function or module is the user's own, and not ours or a library's."""
    if isinstance(value, FunctionType):
        package, file = value.__module__ or "", value.__code__.co_filename
    elif isinstance(value, ModuleType) and vars(value).get("__file__"):
        package, file = value.__name__, str(value.__file__)
    else:
        return False
    return _is_users(package, file)


def is_of_a_game(function: FunctionType) -> bool:
    """Whether it is written in the file of a user's game, where no function needs `@kernel`."""
    return (function.__module__ or "").startswith(LOADED_FILES[0])


def _is_users(module: str, file: str) -> bool:
    return module.startswith(LOADED_FILES) or not (is_ours(module) or _is_library(file))


def is_ours(module: str) -> bool:
    return module.partition(".")[0] in OUR_PACKAGES


@cache
def _is_library(file: str) -> bool:
    path = Path(file)
    if "site-packages" in path.parts:
        return True
    # Homebrew's Python names its folders through links. A name like `<string>` is no path.
    return path.is_absolute() and any(
        path.is_relative_to(folder) or path.resolve().is_relative_to(folder.resolve())
        for folder in LIBRARY_FOLDERS
    )


def described(error: BaseException, fallback: Any = None) -> str:
    """An exception, with the last line of the user's that it passed through.

    If it passed through none, the function `fallback` is named.
    """
    if isinstance(error, SyntaxError):
        return f"{error.msg} at {error.filename}, line {error.lineno}"
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_users(frame.f_globals.get("__name__", ""), frame.f_code.co_filename)
    ]
    where = at_line(*places[-1]) if places else at_function(fallback) if is_users(fallback) else ""
    return f"{type(error).__name__}: {error} {where}".strip()


def at_function(function: Any) -> str:
    code = function.__code__
    line = code.co_firstlineno
    while linecache.getline(code.co_filename, line).lstrip().startswith("@"):
        line += 1
    return at_line(code.co_filename, line)


def at_line(file: str, line: int) -> str:
    linecache.checkcache(file)
    code = linecache.getline(file, line).strip()
    return f"at {file}, line {line}" + (f": {code}" if code else "")


def is_in_place(file: str | None, source: str | None, folder: Path) -> bool:
    """A folder runs no code, so the file must be outside it, where its study found it.

    It may differ only in comments and layout.
    """
    path = Path(file or "")
    if not path.is_file() or path != path.resolve() or path.is_relative_to(folder.resolve()):
        return False
    try:
        return is_same_source(read_text(path), source)
    except ValueError:
        return False


def is_same_source(first: str | None, second: str | None) -> bool:
    """Apart from comments and layout."""
    try:
        trees = [ast.dump(ast.parse(textwrap.dedent(one or ""))) for one in (first, second)]
    except (SyntaxError, ValueError):
        return first == second
    return trees[0] == trees[1]

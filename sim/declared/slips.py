"""Refuses lines that Python accepts, but that cannot do what their author meant."""

import ast
from collections.abc import Iterable, Iterator
from types import FunctionType

from sim.errors import InputError
from sim.user_code import at_line


def refuse_slips(source: str, file: str, functions: Iterable[FunctionType]) -> None:
    """In those of these functions that the file defines."""
    starts = {one.__code__.co_firstlineno for one in functions if one.__code__.co_filename == file}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.Lambda) and _first_line(node) in starts:
            for line, slip in _slips(node):
                raise InputError(f"{slip} {at_line(file, line)}")


def _first_line(function: ast.FunctionDef | ast.Lambda) -> int:
    return min(one.lineno for one in [function, *getattr(function, "decorator_list", ())])


def _slips(function: ast.AST) -> Iterator[tuple[int, str]]:
    for node in ast.walk(function):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute | ast.Compare):
            yield node.lineno, "this line does nothing. Is a () missing, or is == meant to be =?"
        elif isinstance(node, ast.Compare) and any(map(_has_text, [node.left, *node.comparators])):
            yield (
                node.lineno,
                "cards and words are numbers here, and never equal a text. Use a member of your "
                'Code, or name the card with GAME.card("...")',
            )


def _has_text(node: ast.AST) -> bool:
    parts = node.elts if isinstance(node, ast.Tuple | ast.List | ast.Set) else [node]
    return any(isinstance(one, ast.Constant) and isinstance(one.value, str) for one in parts)

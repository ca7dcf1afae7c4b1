"""Writes commands that repeat something: a study, a game or a page."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from experiments.shell import command_line
from policies.plugins.policy import Plugin
from policies.policy import Policy
from sim.errors import InputError
from sim.options import value_text
from sim.rulebook import (
    STANDARD_EDITION,
    Rulebook,
    RulesSource,
    edition_named,
    load_rules,
    sources_of,
)


def command_for(
    name: str, rulebook: Rulebook, policies: Iterable[Policy], words: Iterable[str]
) -> str | None:
    """A command on a game, or None if a policy is a Python function, which no command can name."""
    if any(isinstance(one, Plugin) and not one.settings["file"] for one in policies):
        return None
    return command_line(["dinolab", name, rulebook.game.file or rulebook.game.name, *words])


def without_folders(word: str) -> str:
    """For a file that will be shared, and should not tell where things lie on this machine."""
    return re.sub(r"(^|=)(?:[A-Za-z]:)?[/\\][^=]*[/\\]", r"\1", word)


def against_flag(field: Sequence[Policy]) -> list[str]:
    return ["--against", *(policy.label for policy in field)] if field else []


def flags(values: Mapping[str, Any]) -> list[str]:
    """Options as the command line spells them. A list repeats its flag."""
    words = []
    for name, value in values.items():
        flag = f"--{name.replace('_', '-')}"
        for item in value if isinstance(value, list) else [value]:
            if item is not None and item is not False:
                words += [flag] if item is True else [flag, str(item)]
    return words


def rules_flags(
    rulebook: Rulebook, file: RulesSource = None, edition: str = STANDARD_EDITION
) -> list[str]:
    """The flags that give these rules, which were made from `file` laid over `edition`."""
    named = edition_named(rulebook.game, file)
    given = sources_of(file)[1:] if named else sources_of(file)
    files = [one for one in given if isinstance(one, str | Path)]
    if (named or edition) in rulebook.game.editions:
        files = [named or edition]
    elif len(files) < len(given):  # a file may rest on what a dictionary brings in
        files = []
    try:
        base = load_rules(rulebook.game, files).document if files else None
        changes = rulebook.changes_from(base) if base else rulebook.changes()
    except InputError:  # they need what `--set` brings in
        files, changes = [], rulebook.changes()
    assignments = [f"{key}={value_text(value)}" for key, value in changes.items()]
    return flags({"rules": files, "set": assignments})

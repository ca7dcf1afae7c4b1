"""Writes commands that repeat something: a study, a game or a page."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from experiments.shell import command_line
from policies.plugins.policy import Plugin
from policies.policy import Policy
from sim.options import value_text
from sim.rulebook import STANDARD_EDITION, Rulebook, RulesSource, edition_named, load_rules


def command_for(
    name: str, rulebook: Rulebook, policies: Iterable[Policy], words: Iterable[str]
) -> str | None:
    """A command on a game, or None if a policy is a Python function, which no command can name."""
    if any(isinstance(one, Plugin) and not one.settings["file"] for one in policies):
        return None
    return command_line(["dinolab", name, rulebook.game.file or rulebook.game.name, *words])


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
    edition = edition_named(rulebook.game, file) or edition
    if edition in rulebook.game.editions:
        file = edition
    elif not isinstance(file, str | Path) or edition_named(rulebook.game, file):
        file = None
    changes = rulebook.changes_from(load_rules(rulebook.game, file).document)
    assignments = [f"{key}={value_text(value)}" for key, value in changes.items()]
    return flags({"rules": file, "set": assignments})

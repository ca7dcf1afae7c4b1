"""Brings what an earlier release stored up to today's format, in memory.

Only the project's own games could be stored in format 1, so they may be asked what it left out.
"""

import re
from collections.abc import Callable

from experiments.repeat import rules_flags
from experiments.runner.manifest import About, Manifest
from experiments.shell import command_line
from sim.catalog import built_in_game
from sim.files import Document
from sim.rulebook import FIRST_EDITION, Rulebook, whole_rules

RULES_FLAGS = re.compile(r"( --games \d+(?: --seed \d+)?) --(?:rules|set) .*", re.DOTALL)


def measure_kinds(rulebook: Rulebook) -> Document:
    """What a balance report needs to say of a game's measures and interventions."""
    return {
        "groups": dict(rulebook.game.intervention_groups),
        "measure_kinds": {
            one.name: {"title": one.title, "unit": one.unit, "is_series": one.is_series}
            for one in rulebook.measures
        },
    }


def _command_of_1(command: str, manifest: Document, rulebook: Rulebook) -> str | None:
    if any(one["policy"] == "plugin" and not one["file"] for one in manifest["policies"]):
        return None
    rules = command_line(rules_flags(rulebook, edition=FIRST_EDITION))
    return " ".join([RULES_FLAGS.sub(r"\1", command), rules]).strip()


def _rules_of_1(manifest: Document) -> Rulebook:
    return whole_rules(built_in_game(manifest["game"]), manifest["rules"])


def _manifest_from_1(manifest: Document) -> Document:
    rulebook = _rules_of_1(manifest)
    return manifest | {
        "edition": FIRST_EDITION,
        "about": About.of(rulebook, FIRST_EDITION),
        "command": _command_of_1(manifest["command"], manifest, rulebook),
    }


def _result_from_1(stored: Document, manifest: Manifest) -> Document:
    result, document = stored["result"], manifest.model_dump()
    rulebook = _rules_of_1(document)
    result = manifest.result_fields() | result
    result["command"] = _command_of_1(result["command"], document, rulebook)
    result["notes"] = [note for note in result["notes"] if "already in the folder" not in note]
    if manifest.study == "balance":
        result |= measure_kinds(rulebook)
    return stored | {"result": result, "arms": None}


# Entry i turns format i + 1 into the next.
MANIFEST_STEPS: list[Callable[[Document], Document]] = [_manifest_from_1]
RESULT_STEPS: list[Callable[[Document, Manifest], Document]] = [_result_from_1]

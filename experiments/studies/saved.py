"""Reopens a stored result, and writes its report. Neither runs any code from the folder."""

import importlib
from pathlib import Path
from typing import Any

from experiments.reporting.pages import write_report
from experiments.reporting.result import Result
from experiments.runner.folder import RESULT, how_to_finish, read_manifest, read_stored
from experiments.studies.run import load_run
from sim.errors import InputError, known
from sim.files import expanded

STUDIES = ("run", "compare", "league", "balance", "sweep", "ablate", "tune")


def load(folder: str | Path) -> Any:
    """The result that a study stored in its `out` folder."""
    folder = expanded(folder)
    manifest = read_manifest(folder)
    kind = known(manifest["study"], STUDIES, "study")
    try:
        if kind == "run":
            return load_run(folder, manifest)
        if not (folder / RESULT).is_file():
            raise InputError(f"{folder} is unfinished. {how_to_finish(folder, manifest)}")
        importlib.import_module(f"experiments.studies.{kind}")
        cls = next(cls for cls in Result.__subclasses__() if cls.kind == kind)
        stored = read_stored(folder / RESULT)
        result = cls(stored["result"], folder)
        if stored["games"] != manifest["games"]:
            extension = f"An extension to {manifest['games']:,} games is unfinished."
            result.findings.insert(0, f"{extension} This is the result from before it.")
        result._sections()
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{folder} is damaged: its JSON files lack what they should hold ({error})"
        ) from None
    return result


def report(folder: str | Path) -> Any:
    """Write `report.html` and `report/` into a result's folder, and return the result."""
    result = load(folder)
    result._fields["report"] = str(write_report(result, result.folder))
    return result

"""Reopens a stored result, and writes its report. Neither runs a plug-in's or a game's code."""

from typing import Any

from experiments.catalog import commands
from experiments.framework.options import Folder
from experiments.framework.result import Result
from experiments.reporting.pages import write_report
from experiments.storage.folder import how_to_finish, read_extension, read_manifest
from sim.errors import known
from sim.files import expanded


def load(folder: Folder) -> Any:
    """The `Result` that a study stored in its `out` folder, of that study's own type."""
    manifest = read_manifest(expanded(folder))
    module = commands()[known(manifest.study, commands(), "study")]
    offered = (getattr(module, name) for name in module.__all__)
    cls = next(
        (one for one in offered if isinstance(one, type) and issubclass(one, Result)), Result
    )
    result = cls.stored_in(expanded(folder), manifest)
    if extension := read_extension(expanded(folder)):
        finish = how_to_finish(expanded(folder), extension)
        told = f"An extension is unfinished, and this is the result from before it. {finish}"
        result._add("findings", [told, *result.findings])
    return result


def report(folder: Folder) -> Any:
    """Write `report.html` and `report/` into a result's folder, and return the `Result`."""
    result = load(folder)
    result._add("report", str(write_report(result.to_report(), result.folder)))
    return result

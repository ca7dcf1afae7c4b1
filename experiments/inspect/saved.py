"""Reopens a stored result, and writes its report. Neither runs a plug-in's or a game's code."""

import importlib
import logging
import pkgutil
from pathlib import Path
from typing import Any

import experiments.results
from experiments.analysis.standings import Standings
from experiments.planning.counts import MAX_GAMES
from experiments.reporting.pages import write_report
from experiments.results.result import Result
from experiments.results.run import RunResult
from experiments.results.table import TableResult
from experiments.runner.archive import RUN_GAMES, Archive
from experiments.runner.folder import RESULT, blaming, how_to_finish, read_manifest, read_result
from experiments.runner.manifest import Manifest
from experiments.runner.scoresheets import read_scoresheet
from experiments.runner.store import ChunkStore
from sim.errors import InputError, known
from sim.files import expanded

log = logging.getLogger("dinolab")


def load(folder: str | Path) -> Any:
    """The `Result` that a study stored in its `out` folder, of that study's own type."""
    folder = expanded(folder)
    manifest = read_manifest(folder)
    if manifest.study == "run":
        return _load_run(folder, manifest)
    if manifest.study == "table":
        return _load_table(folder, manifest)
    cls, finish = _result_class(manifest.study), how_to_finish(folder, manifest)
    if not (folder / RESULT).is_file():
        raise InputError(f"{folder} is unfinished: it has no {RESULT}. {finish}")
    try:
        stored = read_result(folder, manifest)
        with blaming(folder / RESULT):
            fields = stored["result"]
            if stored["games"] != manifest.games:
                extension = f"An extension to {manifest.games:,} games is unfinished."
                fields["findings"].insert(0, f"{extension} This is the result from before it.")
            result = cls(fields, Archive(folder, manifest.study, stored["arms"]))
            result.to_report()
    except InputError as error:
        raise InputError(f"{error}. {finish}") from None
    return result


def report(folder: str | Path) -> Any:
    """Write `report.html` and `report/` into a result's folder, and return the `Result`."""
    result = load(folder)
    result._add("report", str(write_report(result.to_report(), result.folder)))
    return result


def _result_class(study: str) -> type[Result]:
    """A study's result is the one in the module of its name."""
    names = [module.name for module in pkgutil.iter_modules(experiments.results.__path__)]
    home = importlib.import_module(f"experiments.results.{known(study, names, 'study')}")
    for cls in Result.__subclasses__():
        if cls.__module__ == home.__name__:
            return cls
    raise InputError(f"there is no study '{study}'")


def _load_run(folder: Path, manifest: Manifest) -> RunResult:
    """Count the games that are there and sound, whatever the folder claims."""
    about, labels = manifest.about, [policy["label"] for policy in manifest.policies]
    standings = Standings(about.seat_names, labels, manifest.question["rotations"])
    for stored in ChunkStore(folder / RUN_GAMES).within(0, manifest.games, mend=False):
        standings.add(stored.read())
    finish = how_to_finish(folder, manifest)
    if standings.games == 0:
        raise InputError(f"{folder} is unfinished: it has no file in {RUN_GAMES}/. {finish}")
    is_finished = standings.games == manifest.games
    fields = {
        **manifest.result_fields(),
        **standings.run_fields(standings.games / standings.seconds),
        "finished": is_finished,
        "findings": [],
        "notes": [about.notice] if about.notice else [],
        "command": manifest.command,
    }
    if not is_finished:
        done = f"{standings.games:,} of {manifest.games:,} games in {RUN_GAMES}/"
        fields["findings"] = [f"This run is unfinished: it has {done}. {finish}"]
    elif (folder / RESULT).is_file():
        try:
            with blaming(folder / RESULT):
                saved = read_result(folder, manifest)["result"]
                if saved["digest"] == standings.digest:
                    fields |= {key: saved[key] for key in ("games_per_second", "notes", "command")}
        except InputError as error:
            log.warning("%s. The games themselves were counted.", error)
    arm = {"name": "", "start": 0, "stop": manifest.games} if is_finished else {"name": ""}
    return RunResult(fields, Archive(folder, "run", {RUN_GAMES: arm}))


def _load_table(folder: Path, manifest: Manifest) -> TableResult:
    about, labels = manifest.about, [policy["label"] for policy in manifest.policies]
    standings, played = Standings(about.seat_names, labels, 1), []
    for stored in ChunkStore(folder / RUN_GAMES).within(0, MAX_GAMES, mend=False):
        chunk, sheet = stored.read(), read_scoresheet(folder, stored.start)
        standings.add(chunk)
        won = [f"{about.seat_names[seat]}: {labels[seat]}" for seat in chunk.shares[0].nonzero()[0]]
        played.append(
            {"game": sheet.game, "scores": ", ".join(map(str, chunk.by_seat("score")[0]))}
            | {"winners": "; ".join(won), "undos": sheet.undos, "hints": sheet.hints}
            | {"helped": bool(sheet.undos or sheet.hints)}
        )
    if not played:
        raise InputError(f"{folder} has no finished game yet. {how_to_finish(folder, manifest)}")
    helped = sum(bool(row["helped"]) for row in played)
    fields = {
        **manifest.result_fields(),
        **standings.run_fields(0.0),
        "played": played,
        "finished": True,
        "findings": [f"Games with undo or hints: {helped} of {len(played)}."] * bool(helped),
        "notes": [about.notice] if about.notice else [],
        "command": manifest.command,
    }
    return TableResult(fields, Archive(folder, "table", {RUN_GAMES: {"name": ""}}))

"""What happened in that game, move by move?"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from experiments.inspect.stored import StoredStudy
from experiments.inspect.transcript import Transcript, transcribe
from experiments.planning.counts import MAX_SEED, whole_number
from experiments.planning.roster import Policies
from experiments.planning.study import Study
from experiments.repeat import flags
from experiments.runner.folder import how_to_finish
from experiments.runner.scoresheets import read_scoresheet
from experiments.shell import command_line
from sim.errors import InputError
from sim.rulebook import RulesSource


def play(
    game: str | Path,
    *policies: Policies,
    seed: int = 0,
    deal: int = 0,
    number: int = 0,
    rules: RulesSource = None,
    set: Mapping[str, Any] | None = None,
    html: str | Path | None = None,
) -> Transcript:
    """Play one game with the policies in these seats. `number` seeds their own choices."""
    study = Study("play", game, {"seed": seed, "rules": rules, "set": set})
    seated = study.load(*policies)
    study.game.check_seats(len(seated))
    deal, number = (
        whole_number(deal, "deal", 0, MAX_SEED),
        whole_number(number, "number", 0, MAX_SEED),
    )
    which = flags({"seed": study.seed, "deal": deal, "number": number})
    command = study.command_with([*(policy.label for policy in seated), *which])
    return transcribe(study.rulebook, seated, (study.seed, deal, number), command)._written_to(html)


def replay(
    folder: str | Path,
    number: int,
    *,
    arm: str | None = None,
    policy: Policies = (),
    game: str | Path | None = None,
    html: str | Path | None = None,
) -> Transcript:
    """Play one game of a stored study again. `number` and `arm` are as in its rows.

    `policy` gives plug-ins, and `game` an outside game's file, that have moved or changed.
    """
    stored = StoredStudy(folder, policy, game)
    most = stored.manifest.games - 1 if stored.manifest.study == "run" else MAX_SEED
    arm, number = stored.find(whole_number(number, "the game's number", 0, most), arm)
    command = None
    if all(one.settings["file"] for one in stored.given):
        moved = flags(
            {"arm": arm or None, "policy": [one.label for one in stored.given], "game": game}
        )
        command = command_line(["dinolab", "replay", stored.folder, number, *moved])
    return replayed(stored, arm, number, command)._written_to(html)


def replayed(stored: StoredStudy, arm: str, number: int, command: str | None) -> Transcript:
    folder, store = stored.folder, stored.store(arm)
    is_table, chunk = stored.manifest.study == "table", store.holding(number)
    if chunk is None and is_table:
        raise InputError(f"{folder} has no finished game {number}")
    if chunk is None:
        raise InputError(
            f"the file of game {number} in {store.folder} is missing or damaged. "
            + how_to_finish(folder, stored.manifest)
        )
    matchup, sheet = stored.matchup(arm), read_scoresheet(folder, number) if is_table else None
    transcript = transcribe(
        matchup.rulebook,
        matchup.seated(number),
        (matchup.seed, number // matchup.rotations, number),
        command,
        opens_at_random=matchup.opens_at_random,
        given=sheet.moves if sheet else (),
    )
    outcome = chunk.read().outcomes[number - chunk.start]
    scores, decisions = list(outcome["score"][: matchup.seats]), outcome["decisions"]
    if (transcript.scores, len(transcript.moves)) != (scores, decisions):
        raise InputError(
            f"game {number} comes out differently from the one stored in {folder}. It was played "
            "by other code, or by a policy that does not repeat."
        )
    notes = [f"It is of the arm: {arm}."] * bool(arm)
    if sheet and (sheet.undos or sheet.hints):
        notes.append(f"It was played with help. Undos: {sheet.undos}. Hints: {sheet.hints}.")
    transcript._add("notes", transcript.notes + notes)
    return transcript

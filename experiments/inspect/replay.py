"""What happened in that game, move by move?"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from experiments.inspect.transcript import Transcript, transcribe
from experiments.planning.counts import MAX_SEED, whole_number
from experiments.planning.roster import Policies, flattened
from experiments.planning.study import Study
from experiments.repeat import flags
from experiments.runner.archive import RUN_GAMES
from experiments.runner.folder import how_to_finish, read_manifest
from experiments.runner.manifest import Manifest
from experiments.runner.matchup import Matchup
from experiments.runner.store import ChunkStore
from experiments.shell import command_line
from policies.loading import load_policy, stored_policy
from policies.plugins.policy import Plugin
from policies.plugins.source import is_in_place
from policies.policy import Policy
from sim.catalog import built_in_game, find_game
from sim.errors import InputError
from sim.files import Document, expanded
from sim.game import Game
from sim.rulebook import RulesSource, whole_rules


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
    return transcribe(study.rulebook, seated, study.seed, deal, number, command)._written_to(html)


def replay(
    folder: str | Path,
    number: int,
    *,
    policy: Policies = (),
    game: str | Path | None = None,
    html: str | Path | None = None,
) -> Transcript:
    """Play one game of a stored run again.

    `policy` gives plug-ins, and `game` an outside game's file, that have moved or changed.
    """
    folder = expanded(folder)
    manifest = read_manifest(folder)
    if manifest.study != "run":
        raise InputError(f"replay needs the folder of a run, and {folder} holds a {manifest.study}")
    number = whole_number(number, "the game's number", 0, manifest.games - 1)
    found = find_game(game) if game else _stored_game(manifest, folder)
    if (manifest.game, manifest.game_version) != (found.name, found.version):
        raise InputError(
            f"{folder} was played under version {manifest.game_version} of {manifest.game}, and "
            f"this is version {found.version} of {found.name}. "
            "It can be reported, but not replayed."
        )
    stored = ChunkStore(folder / RUN_GAMES).holding(number)
    if stored is None:
        raise InputError(
            f"the file of game {number} in {folder / RUN_GAMES} is missing or damaged. "
            + how_to_finish(folder, manifest)
        )
    loaded = [load_policy(found, source) for source in flattened([policy])]
    given = [one for one in loaded if isinstance(one, Plugin)]
    lineup = tuple(_stored_policy(found, entry, given, folder) for entry in manifest.policies)
    rulebook, rotations = whole_rules(found, manifest.rules), manifest.question["rotations"]
    seated = Matchup(rulebook, lineup, manifest.seed, rotations).seated(number)
    command = None
    if all(one.settings["file"] for one in given):
        moved = flags({"policy": [one.label for one in given], "game": game})
        command = command_line(["dinolab", "replay", folder, number, *moved])
    transcript = transcribe(rulebook, seated, manifest.seed, number // rotations, number, command)
    outcome = stored.read().outcomes[number - stored.start]
    scores, decisions = list(outcome["score"][: len(seated)]), outcome["decisions"]
    if (transcript.scores, len(transcript.moves)) != (scores, decisions):
        raise InputError(
            f"game {number} comes out differently from the one stored in {folder}. It was played "
            "by other code, or by a policy that does not repeat."
        )
    return transcript._written_to(html)


def _stored_game(manifest: Manifest, folder: Path) -> Game:
    if manifest.game_file is None:
        return built_in_game(manifest.game)
    if is_in_place(manifest.game_file, manifest.game_source, folder):
        return find_game(manifest.game_file)
    raise InputError(
        f"the file of {manifest.game} has moved or changed since the run. Give it with "
        "--game FILE.py (from Python, game=); its text is in the manifest."
    )


def _stored_policy(game: Game, entry: Document, given: list[Plugin], folder: Path) -> Policy:
    if entry["policy"] != Plugin.kind:
        return stored_policy(game, entry, folder)

    def likeness(plugin: Plugin) -> tuple[bool, ...]:
        own = plugin.settings
        return (
            own["source"] == entry.get("source") and own["function"] == entry.get("function"),
            plugin.label == entry["label"],
            Path(own["file"] or "").name == Path(entry.get("file") or "").name,
            own["function"] == entry.get("function"),
        )

    nearest = max(given, key=likeness, default=None)
    is_there = is_in_place(entry.get("file"), entry.get("source"), folder)
    if nearest and (likeness(nearest)[0] or not is_there):
        return stored_policy(game, entry, folder, nearest.bot)
    if is_there:
        return stored_policy(game, entry, folder)
    raise InputError(
        f"the code of {entry['label']} has moved or changed since the run. Give it with "
        "--policy FILE.py (from Python, policy=); its text is in the manifest."
    )

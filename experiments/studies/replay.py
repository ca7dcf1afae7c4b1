"""What happened in that game, move by move?"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from experiments.runner.folder import read_manifest
from experiments.runner.matchup import Matchup
from experiments.runner.store import ChunkStore
from experiments.shell import command_line
from experiments.studies.counts import MAX_SEED, whole_number
from experiments.studies.study import Policies, Study, flags, flattened, rules_flags
from experiments.studies.transcript import Transcript, transcribe
from policies.loading import from_document, load_policy
from policies.plugins.fingerprint import agrees
from policies.policy import Policy
from sim.catalog import find_game
from sim.errors import InputError
from sim.files import Document, expanded, read_text
from sim.game import Game
from sim.rulebook import RulesSource, load_rules


def play(
    game: str,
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
    words = [study.game.name, *(policy.label for policy in seated)]
    words += flags({"seed": seed, "deal": deal, "number": number}) + rules_flags(
        study.rulebook, rules, set
    )
    command = command_line(["dinolab", "play", *words])
    return transcribe(study.rulebook, seated, study.seed, deal, number, command)._written_to(html)


def replay(
    folder: str | Path, number: int, *, policy: Policies = (), html: str | Path | None = None
) -> Transcript:
    """Play one game of a stored run again. `policy` gives plug-ins that have moved."""
    folder = expanded(folder)
    manifest = read_manifest(folder)
    if manifest["study"] != "run":
        raise InputError(
            f"replay needs the folder of a run, and {folder} holds a {manifest['study']}"
        )
    number = whole_number(number, "the game's number", 0, manifest["games"] - 1)
    game = find_game(manifest["game"])
    if manifest["game_version"] != game.version:
        raise InputError(
            f"{folder} was played under version {manifest['game_version']} of the rules' code, and "
            f"this is version {game.version}. It can be reported, but not replayed."
        )
    stored = ChunkStore(folder / "games").holding(number)
    if stored is None:
        raise InputError(f"game {number} is not in {folder}: the run is unfinished or damaged")
    given = [load_policy(game, source) for source in flattened([policy])]
    lineup = tuple(_stored_policy(game, entry, given, folder) for entry in manifest["policies"])
    rulebook, rotations = load_rules(game, manifest["rules"]), manifest["question"]["rotations"]
    seated = Matchup(rulebook, lineup, manifest["seed"], rotations).seated(number)
    command = command_line(["dinolab", "replay", str(folder), str(number)])
    transcript = transcribe(
        rulebook, seated, manifest["seed"], number // rotations, number, command
    )
    outcome = stored.read().outcomes[number - stored.start]
    if (transcript.scores, len(transcript.moves)) != (
        list(outcome["score"][: len(seated)]),
        outcome["decisions"],
    ):
        raise InputError(
            f"game {number} comes out differently from the one stored in {folder}. It was played "
            "by other code, or by a policy that does not draw from context.stream."
        )
    return transcript._written_to(html)


def _stored_policy(game: Game, entry: Document, given: list[Policy], folder: Path) -> Policy:
    document = {key: value for key, value in entry.items() if key != "label"}
    if document.get("policy") != "plugin":
        return from_document(game, entry["label"], document)
    for policy in given:
        if agrees(document["fingerprint"], policy.settings.get("fingerprint")):
            return from_document(
                game, entry["label"], document, function=getattr(policy, "function", None)
            )
    if _is_the_users_own(document, folder):
        policy = from_document(game, entry["label"], document)
        if agrees(document["fingerprint"], policy.settings["fingerprint"]):
            return policy
    raise InputError(
        f"the code of {entry['label']} has moved or changed since the run. Give the same code with "
        "--policy FILE.py (from Python, policy=); its text is in the manifest."
    )


def _is_the_users_own(document: Document, folder: Path) -> bool:
    """A folder runs no code, so the file must be outside it, where the run found it, unchanged."""
    path = Path(document["file"] or "")
    if not path.is_file() or path != path.resolve() or path.is_relative_to(folder.resolve()):
        return False
    return bool(read_text(path) == document["source"])

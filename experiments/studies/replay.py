"""What happened in that game, move by move?"""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.disk import write_whole
from experiments.reporting.boards import Frame, boards_page, framed
from experiments.runner.folder import read_manifest
from experiments.runner.matchup import Matchup
from experiments.runner.store import ChunkStore
from experiments.studies.counts import MAX_SEED, whole_number
from experiments.studies.study import Policies, Study, flags, flattened, rules_flags
from policies.loading import from_document, load_policy
from policies.plugins.policy import PolicyFailure, traced
from policies.policy import Mind, Policy
from sim.batch import make_schedule, start_numbered
from sim.catalog import find_game
from sim.errors import InputError
from sim.files import Document, read_text
from sim.game import Game
from sim.jit import members
from sim.match import table_class, winners
from sim.position import Position
from sim.rng import sub_key
from sim.rulebook import Rulebook, RulesSource, load_rules


class Transcript:
    """One game: its `moves` as a DataFrame, its `scores`, and a page that steps through it."""

    def __init__(self, fields: Document, frames: list[Frame]) -> None:
        self._fields, self._frames = fields, frames
        self.moves = pd.DataFrame(fields["moves"])
        self.scores: list[int] = fields["scores"]

    def to_dict(self) -> Document:
        return self._fields

    def html(self) -> str:
        fields = self._fields
        return boards_page(
            self._title(), self._lineup(), self._frames, fields["notes"], fields["command"]
        )

    def _title(self) -> str:
        return f"{find_game(self._fields['game']).title}, game {self._fields['number']}"

    def _lineup(self) -> str:
        game = find_game(self._fields["game"])
        seated = enumerate(self._fields["policies"])
        return "; ".join(f"{game.seat_name(seat)}: {label}" for seat, label in seated)

    def __repr__(self) -> str:
        unit, lines, reached = (
            find_game(self._fields["game"]).length_unit,
            [self._title(), self._lineup()],
            0,
        )
        for move in self._fields["moves"]:
            if move[unit] != reached:
                reached = move[unit]
                lines.append(f"\n{unit.capitalize()} {reached}")
            lines.append(f"  seat {move['seat']}  {move['move']}")
        return "\n".join([*lines, "", self._frames[-1].caption, *self._fields["notes"]])

    def _repr_html_(self) -> str:
        return framed(self.html(), 900)

    def _written_to(self, path: str | Path | None) -> "Transcript":
        if path:
            write_whole(Path(path), self.html())
            self._fields["html"] = str(path)
        return self


class Seat:
    """A policy asked one decision at a time, as the match loop would ask it."""

    def __init__(self, policy: Policy, rulebook: Rulebook, key: int) -> None:
        self.policy, self._rulebook = policy, rulebook
        self.mind: Mind = policy.start(rulebook, compiled=not policy.is_light)
        self._key: int | None = key
        policy.watch(self.mind)

    def choose(self, position: Position) -> int | None:
        """Its answer, or None if it fails to give one."""
        choice = self.mind.ask(position.view(), position.codes, self._key)
        self._key = None
        return choice if 0 <= choice < len(position.codes) else None


def _played(
    rulebook: Rulebook, seated: Sequence[Policy], seed: int, deal: int, number: int, command: str
) -> Transcript:
    game, table = rulebook.game, table_class(rulebook.game)()
    for seat, policy in enumerate(seated):
        table.agents[seat].role = policy.role
    start_numbered(table, rulebook.record, make_schedule(seed, len(seated), 1), number, deal)
    keys = [sub_key(table.progress.policy_key, seat) for seat in range(len(seated))]
    seats = [Seat(policy, rulebook, key) for policy, key in zip(seated, keys, strict=True)]
    position, moves, frames = Position(rulebook, table.state), [], []
    while not position.is_over:
        seat, choice, reasons = seats[position.to_move], 0, ["It is the only legal move."]
        if len(position.codes) > 1:
            if (answer := seat.choose(position)) is None:
                if not seat.mind.faults and (again := [traced(one) for one in seated]) != list(
                    seated
                ):
                    _played(rulebook, again, seed, deal, number, command)
                fault = seat.mind.faults[0] if seat.mind.faults else "failed, when compiled only"
                where = (
                    f"That was move {len(moves) + 1} of game {number}, at seat {position.to_move}."
                )
                raise PolicyFailure(f"the policy {seat.policy.label} {fault}\n{where}")
            choice, reasons = (
                answer,
                seat.policy.reasons(seat.mind, position.moves).get("reasoning", []),
            )
        text = position.text(position.codes[choice])
        caption = f"Seat {position.to_move} ({seat.policy.label}) plays: {text}"
        frames.append(Frame(position.picture(), caption, reasons))
        moves.append(
            {
                "seat": position.to_move,
                "move": text,
                game.length_unit: position.length,
                "reasons": reasons,
            }
        )
        position.play_code(position.codes[choice])
    won = list(members(winners(position.state, rulebook.record, len(seated))))
    ending = f"Scores: {', '.join(map(str, position.scores()))}. Won by seat {' and '.join(map(str, won))}."
    fields = {
        "game": game.name,
        "number": number,
        "deal": deal,
        "policies": [policy.label for policy in seated],
        "moves": moves,
        "scores": position.scores(),
        "winners": won,
        "notes": [game.notice] if game.notice else [],
        "command": command,
    }
    return Transcript(fields, [*frames, Frame(position.picture(), ending)])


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
    command = shlex.join(["dinolab", "play", *words])
    return _played(study.rulebook, seated, study.seed, deal, number, command)._written_to(html)


def replay(
    folder: str | Path, number: int, *, policy: Policies = (), html: str | Path | None = None
) -> Transcript:
    """Play one game of a stored run again. A folder runs no code, so `policy` gives its plug-ins."""
    folder = Path(folder).expanduser()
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
    command = shlex.join(["dinolab", "replay", str(folder), str(number)])
    transcript = _played(rulebook, seated, manifest["seed"], number // rotations, number, command)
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
        if policy.settings.get("fingerprint") == document["fingerprint"]:
            return from_document(
                game, entry["label"], document, function=getattr(policy, "function", None)
            )
    if _is_the_users_own(document, folder):
        policy = from_document(game, entry["label"], document)
        if policy.settings["fingerprint"] == document["fingerprint"]:
            return policy
    raise InputError(
        f"the code of {entry['label']} has moved or changed since the run. Give the same code with "
        "--policy FILE.py (from Python, policy=); its text is in the manifest."
    )


def _is_the_users_own(document: Document, folder: Path) -> bool:
    """Whether the file is still where the run found it, unchanged, and did not come in the folder."""
    path = Path(document["file"] or "")
    if not path.is_file() or path != path.resolve() or path.is_relative_to(folder.resolve()):
        return False
    return bool(read_text(path) == document["source"])

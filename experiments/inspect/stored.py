"""The games that a folder holds, with all that it takes to play one again."""

from functools import cached_property
from pathlib import Path
from typing import Annotated

from experiments.framework.options import Option, Policies
from experiments.framework.roster import flattened
from experiments.matchup import Matchup
from experiments.storage.archive import LINEUP, RUN_GAMES
from experiments.storage.chunk_store import ChunkStore
from experiments.storage.folder import (
    RESULT,
    blaming,
    how_to_finish,
    read_manifest,
    read_result,
    read_stored,
)
from experiments.storage.move_logs import MOVES
from policies.loading import load_policy, stored_policy
from policies.plugins.policy import Plugin
from policies.policy import Policy
from sim.catalog import built_in_game, find_game
from sim.errors import InputError, quoted, suggestion
from sim.files import Document, expanded
from sim.game import Game
from sim.rulebook import whole_rules
from sim.user_code import is_in_place

Arm = Annotated[str | None, Option("Which line-up, in a study that has several.", "NAME")]
MovedBots = Annotated[Policies, Option("A plug-in that has moved.", "FILE.py", action="append")]
MovedGame = Annotated[str | Path | None, Option("An outside game that has moved.", "FILE.py")]


class StoredStudy:
    def __init__(
        self,
        folder: str | Path,
        policy: Policies = (),
        game: str | Path | None = None,
        option: str = "policy",
    ) -> None:
        """`policy` gives plug-ins, and `game` an outside game's file, that moved or changed.

        `option` is what the caller names the former.
        """
        self._option = option
        self.folder = expanded(folder)
        self.manifest = manifest = read_manifest(self.folder)
        self.game = found = find_game(game) if game else self._stored_game()
        if (manifest.game, manifest.game_version) != (found.name, found.version):
            raise InputError(
                f"{self.folder} was played under version {manifest.game_version} of "
                f"{manifest.game}, and this is version {found.version} of {found.name}. "
                "It can be reported, but not replayed."
            )
        loaded = [load_policy(found, source) for source in flattened([policy])]
        self.given = [one for one in loaded if isinstance(one, Plugin)]
        self.has_move_logs = (self.folder / MOVES).is_dir()  # people played

    @cached_property
    def arms(self) -> dict[str, Document]:
        """By name, in the order played. A run has one, without a name."""
        manifest = self.manifest
        if not manifest.has_arms:
            rotations = manifest.question["rotations"]
            return {"": {"path": RUN_GAMES, "rotations": rotations, "policies": manifest.policies}}
        paths = [f"arms/{path.name}" for path in sorted(self.folder.glob("arms/*"))]
        if not paths:
            raise InputError(
                f"{self.folder} holds a {manifest.study} that stored no games, or is damaged"
            )
        if (self.folder / RESULT).is_file():
            paths = list(read_result(self.folder, manifest)["arms"] or paths)
        arms = {}
        for path in paths:
            if (file := self.folder / path / LINEUP).is_file():
                with blaming(file):
                    document = read_stored(file)
                    arms[document["name"]] = document | {"path": path}
        if not arms:
            again = how_to_finish(self.folder, manifest).replace("finish it", "add them")
            raise InputError(f"{self.folder} does not hold the line-ups of its games. {again}")
        return arms

    def store(self, arm: str) -> ChunkStore:
        return ChunkStore(self.folder / self.arms[arm]["path"])

    def find(self, number: int, arm: str | None) -> tuple[str, int]:
        """The arm and the number of a game. If none has this number, it counts from the first."""
        if arm is not None and arm not in self.arms:
            raise InputError(
                f"{self.folder} has no arm {quoted(arm)}. {suggestion(arm, self.arms)}"
            )
        names = list(self.arms) if arm is None else [arm]
        for name in names:
            if self.store(name).holding(number):
                return name, number
        return names[0], number + (self.store(names[0]).first_game() or 0) * bool(names[0])

    def matchup(self, arm: str) -> Matchup:
        document = self.arms[arm]
        with blaming(self.folder / document["path"] / LINEUP):
            return Matchup(
                whole_rules(self.game, document.get("rules") or self.manifest.rules),
                tuple(map(self._policy, document["policies"])),
                self.manifest.seed,
                document["rotations"],
                opens_at_random=document.get("opens_at_random", False),
            )

    def _stored_game(self) -> Game:
        manifest = self.manifest
        if manifest.game_file is None:
            return built_in_game(manifest.game)
        if is_in_place(manifest.game_file, manifest.game_source, self.folder):
            return find_game(manifest.game_file)
        raise InputError(
            f"the file of {manifest.game} has moved or changed since the run. Give it with "
            "--game FILE.py (from Python, game=); its text is in the manifest."
        )

    def _policy(self, entry: Document) -> Policy:
        if entry["policy"] != Plugin.kind:
            return stored_policy(self.game, entry, self.folder)
        nearest = max(self.given, key=lambda plugin: _likeness(plugin, entry), default=None)
        is_there = is_in_place(entry.get("file"), entry.get("source"), self.folder)
        if nearest and (_likeness(nearest, entry)[0] or not is_there):
            return stored_policy(self.game, entry, self.folder, nearest.bot)
        if is_there:
            return stored_policy(self.game, entry, self.folder)
        raise InputError(
            f"the code of {entry['label']} has moved or changed since the run. Give it with "
            f"--{self._option} FILE.py (from Python, {self._option}=); its text is in the manifest."
        )


def _likeness(plugin: Plugin, entry: Document) -> tuple[bool, ...]:
    own = plugin.settings
    return (
        own["source"] == entry.get("source") and own["function"] == entry.get("function"),
        plugin.label == entry["label"],
        Path(own["file"] or "").name == Path(entry.get("file") or "").name,
        own["function"] == entry.get("function"),
    )

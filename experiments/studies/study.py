"""What all studies share: their options, their folder, and the command that repeats them."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypedDict, TypeVar

import experiments
import policies
import sim
from experiments.disk import write_json
from experiments.reporting.result import Result
from experiments.runner.folder import PROGRAM, RESULT, claimed, may_play_otherwise
from experiments.runner.lab import Lab
from experiments.runner.matchup import Matchup
from experiments.runner.pool import BACKENDS, Pool
from experiments.runner.progress import Progress
from experiments.runner.store import ChunkStore
from experiments.shell import command_line
from experiments.studies.counts import MAX_JOBS, MAX_SEED, whole_number
from policies.loading import PolicySource, load_policy
from policies.policy import Policy
from sim.catalog import find_game
from sim.errors import InputError, known
from sim.files import Document, expanded
from sim.jit.cache import files_hash
from sim.options import value_text
from sim.rulebook import Rulebook, RulesSource, load_rules
from sim.schema import FORMAT

SomeResult = TypeVar("SomeResult", bound=Result)
Policies = PolicySource | Sequence[PolicySource]


class Options(TypedDict, total=False):
    """The keyword arguments that every study takes."""

    seed: int
    jobs: int | None
    out: str | Path | None
    rules: RulesSource
    set: Mapping[str, Any] | None
    backend: str
    scheduler: str | None
    progress: bool


def flattened(sources: Iterable[Policies]) -> list[PolicySource]:
    """Policies may be given one by one or as a list."""
    flat: list[Any] = []
    for given in sources:
        flat += given if isinstance(given, list | tuple) else [given]
    return flat


def flags(values: Mapping[str, Any]) -> list[str]:
    """Options as the command line spells them. A list repeats its flag."""
    words = []
    for name, value in values.items():
        flag = f"--{name.replace('_', '-')}"
        for item in value if isinstance(value, list) else [value]:
            words += (
                [flag]
                if item is True
                else []
                if item is None or item is False
                else [flag, str(item)]
            )
    return words


def rules_flags(
    rulebook: Rulebook, file: RulesSource, changes: Mapping[str, Any] | None
) -> list[str]:
    is_file = isinstance(file, str | Path)
    listed = (changes or {}) if is_file else rulebook.changes()
    assignments = [f"{key}={value_text(value)}" for key, value in listed.items()]
    return flags({"rules": file if is_file else None, "set": assignments})


class Study:
    def __init__(self, kind: str, game: str, options: Options) -> None:
        for key in options:
            known(key, Options.__annotations__, "argument")
        self.kind, self._options = kind, options
        self.game = find_game(game)
        self.rulebook = load_rules(self.game, options.get("rules"), options.get("set"))
        self.seed = whole_number(options.get("seed", 0), "seed", 0, MAX_SEED)
        jobs, scheduler, out = options.get("jobs"), options.get("scheduler"), options.get("out")
        self._jobs = None if jobs in (None, -1) else whole_number(jobs, "jobs", 1, MAX_JOBS)
        self._backend = known(options.get("backend", "auto"), BACKENDS, "back end")
        if scheduler and self._backend != "dask":
            raise InputError("--scheduler needs --backend dask")
        self.folder = expanded(out) if out else None
        self.policies: list[Policy] = []
        self.notes = [self.game.notice] if self.game.notice else []
        self.command, self._games = "", 0

    def load(self, *sources: Policies) -> list[Policy]:
        """Load policies. One name stands for one policy, so a namesake gets a number."""
        loaded = []
        for source in flattened(sources):
            is_text = isinstance(source, str | Path)
            same = [one for one in self.policies if is_text and one.label == str(source)]
            policy = same[0] if same else load_policy(self.game, source)
            name, number = policy.label, 1
            while any(
                one.label == policy.label and one.identity() != policy.identity()
                for one in self.policies
            ):
                number += 1
                policy = dataclasses.replace(policy, label=f"{name} ({number})")
            self.policies.append(policy)
            loaded.append(policy)
        return loaded

    def matchup(self, lineup: Sequence[Policy], **changes: Any) -> Matchup:
        """By default under the study's rules and seed, with every rotation."""
        self.game.check_seats(len(lineup))
        defaults: Document = {
            "rulebook": self.rulebook,
            "seed": self.seed,
            "rotations": len(lineup),
        }
        return Matchup(lineup=tuple(lineup), **defaults | changes)

    def note_rounding(self, asked: int, games: int) -> None:
        if games != asked:
            self.notes.append(
                f"{asked:,} games were rounded up to {games:,}, to play whole blocks."
            )

    @contextmanager
    def open(
        self,
        games: int,
        words: Sequence[str],
        question: Document,
        *,
        keeps_games: bool = True,
        total: int = 0,
    ) -> Iterator[Lab]:
        """`words` follow the game in the command. `question` is all else that must not change."""
        rules = rules_flags(self.rulebook, self._options.get("rules"), self._options.get("set"))
        self._games = games
        shared = flags({"games": games, "seed": self.seed or None})
        self.command = command_line(["dinolab", self.kind, self.game.name, *words, *shared, *rules])
        with ExitStack() as stack:
            manifest, earlier = self._manifest(games, question), None
            pool = Pool(self._jobs, self._backend, self._options.get("scheduler"))
            if self.folder:
                earlier = stack.enter_context(claimed(self.folder, manifest))
            progress = Progress(self.kind, total or games, self._options.get("progress", True))
            yield Lab(
                stack.enter_context(closing(pool)),
                stack.enter_context(closing(progress)),
                self._store_of if self.folder and keeps_games else None,
                has_other_code=earlier is not None and may_play_otherwise(earlier, manifest),
            )

    def _store_of(self, matchup: Matchup) -> ChunkStore:
        assert self.folder is not None
        return ChunkStore(self.folder / ("games" if self.kind == "run" else f"arms/{matchup.key}"))

    def _manifest(self, games: int, question: Document) -> Document:
        return {
            "format": FORMAT,
            "program": PROGRAM,
            "version": experiments.__version__,
            "code": files_hash(
                path
                for package in (sim, policies)
                for path in Path(package.__path__[0]).rglob("*.py")
            )[:16],
            "study": self.kind,
            "command": self.command,
            "game": self.game.name,
            "game_version": self.game.version,
            "seed": self.seed,
            "games": games,
            "policies": [{"label": policy.label, **policy.document()} for policy in self.policies],
            "question": question,
            "rules": self.rulebook.document,
        }

    def finish(self, cls: type[SomeResult], fields: Document, findings: list[str]) -> SomeResult:
        """Make the result, and store it. Call it while the study is open."""
        shared = {"game": self.game.name, "seed": self.seed}
        told = {"findings": findings, "notes": self.notes, "command": self.command}
        result = cls({**shared, **fields, **told}, self.folder)
        if self.folder:
            header = {"format": FORMAT, "program": PROGRAM, "games": self._games}
            write_json(self.folder / RESULT, {**header, "result": result.to_dict()})
        return result

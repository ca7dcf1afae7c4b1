"""The frame of every study: its rules and policies, its runner, and its result."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from experiments.disk import write_whole
from experiments.execution.progress import progress_bar
from experiments.execution.runner import Runner
from experiments.execution.workers import Workers
from experiments.framework.cautions import stale_learning
from experiments.framework.counts import MAX_JOBS, MAX_SEED, whole_number
from experiments.framework.options import DEFAULTS, Options, Policies, RunOptions
from experiments.framework.result import Result
from experiments.framework.roster import Roster, flattened
from experiments.matchup import Matchup
from experiments.repeat import command_for, flags, rules_flags
from experiments.storage.archive import Archive
from experiments.storage.folder import claimed, earlier_manifest, write_result
from experiments.storage.manifest import About, Manifest, code_hash
from policies.human import Human
from policies.policy import Policy
from sim.catalog import find_game, source_of
from sim.errors import InputError, known
from sim.files import Document, expanded
from sim.options import nested
from sim.rulebook import STANDARD_EDITION, Rulebook, edition_named, load_rules

SomeResult = TypeVar("SomeResult", bound=Result)
BEST = "best.toml"

log = logging.getLogger("dinolab")


class Study:
    """Load its policies, `open` it to play their matchups, and `finish` it while it is open."""

    def __init__(
        self,
        kind: str,
        game: str | Path,
        options: Options | RunOptions,
        rulebook: Rulebook | None = None,
    ) -> None:
        self.kind, self.game = kind, find_game(game)
        for key in options:
            known(key, DEFAULTS, "argument")
        self.options = options = DEFAULTS | cast(Options, options)
        self.seed = whole_number(options["seed"], "seed", 0, MAX_SEED)
        self.folder = expanded(options["out"]) if options["out"] else None
        jobs = (
            None
            if options["jobs"] in (None, -1)
            else whole_number(options["jobs"], "jobs", 1, MAX_JOBS)
        )
        self._workers = Workers(jobs, options["backend"], options["scheduler"])
        earlier = earlier_manifest(self.folder, kind, self.game.name) if self.folder else None
        self.earlier = earlier
        self._edition = earlier.edition if earlier else STANDARD_EDITION
        rules, changes = options["rules"], options["set"]
        self.rulebook = rulebook or load_rules(self.game, rules, changes, edition=self._edition)
        self.about = About.of(self.rulebook, edition_named(self.game, rules) or self._edition)
        self.roster = Roster(
            self.rulebook, earlier.policies if earlier else [], self.folder or Path()
        )
        self.notes = [self.game.notice] if self.game.notice else []
        # Notes on this call and not on the study, which are therefore not stored.
        self.asides: list[str] = []
        self.command: str | None = None
        self._cautioned: set[str] = set()
        if self._edition in self.game.editions and not edition_named(self.game, rules):
            self.asides.append(
                f"{self.folder} was begun when the standard rules were {self._edition}, "
                "so it goes on under those."
            )

    def load(self, *sources: Policies) -> list[Policy]:
        loaded = [self.roster.add(source) for source in flattened(sources)]
        if any(isinstance(one, Human) for one in loaded):
            raise InputError("a human plays only with `dinolab table`")
        self.caution(loaded, self.rulebook)
        return loaded

    def caution(self, policies: Sequence[Policy], rulebook: Rulebook) -> None:
        """Say so, once for each, if these policies never learned these rules."""
        for policy in policies:
            if policy.label not in self._cautioned:
                caution = stale_learning(policy, rulebook, self.options["rules"])
                if caution and caution not in self.notes:
                    log.warning("%s", caution)
                    self.notes.append(caution)
                    self._cautioned.add(policy.label)

    def matchup(self, lineup: Sequence[Policy], **changes: Any) -> Matchup:
        """By default under the study's rules and seed, with every rotation."""
        self.game.check_seats(len(lineup))
        usual: Document = {"rulebook": self.rulebook, "seed": self.seed, "rotations": len(lineup)}
        return Matchup(lineup=tuple(lineup), **usual | changes)

    def note_rounding(self, asked: int, games: int) -> None:
        if games != asked:
            self.notes.append(
                f"{asked:,} games were rounded up to {games:,}, to play whole blocks."
            )

    def command_with(self, words: Sequence[str]) -> str | None:
        rules = rules_flags(self.rulebook, self.options["rules"], self._edition)
        return command_for(self.kind, self.rulebook, self.roster.policies, [*words, *rules])

    @contextmanager
    def open(
        self,
        games: int | None,
        words: Sequence[str],
        question: Document,
        *,
        total: int = 0,
        command: str | None = None,
        grown_from: Document | None = None,
    ) -> Iterator[Runner]:
        """`words` follow the game in the command. `question` is all else that must not change."""
        self.command = command or self.command_with(
            [*words, *flags({"games": games, "seed": self.seed or None})]
        )
        self._manifest = manifest = Manifest(
            code=code_hash(self.game),
            study=self.kind,
            command=self.command,
            game=self.game.name,
            game_version=self.game.version,
            game_file=str(self.game.file) if self.game.file else None,
            game_source=source_of(self.game),
            edition=self._edition,
            seed=self.seed,
            games=games or 1,
            policies=self.roster.entries(),
            question=question,
            rules=self.rulebook.document,
            about=self.about,
        )
        with ExitStack() as stack:
            begun = manifest
            if self.folder:
                begun = stack.enter_context(claimed(self.folder, manifest, self.game, grown_from))
                for policy in self.roster.policies:
                    for name, content in policy.attachments().items():
                        write_whole(self.folder / name, content, durable=True)
            progress = progress_bar(self.kind, total or games or 1, self.options["progress"])
            self._runner = Runner(
                stack.enter_context(closing(self._workers)),
                stack.enter_context(progress),
                Archive(self.folder, begun),
                has_other_code=begun.code != manifest.code,
            )
            yield self._runner

    @property
    def origin(self) -> str:
        """For the head of a file that it found."""
        return f"Found by: {self.command}" if self.command else ""

    def made_for(self) -> Document:
        """Its rules, as a policy file notes them. Empty for the standard ones."""
        told = {"edition": self.about.edition, "rules": nested(self.about.rule_changes)}
        return {key: value for key, value in told.items() if value}

    def keep_best(self, text: str) -> str | None:
        """Write what it found, and return the file's path."""
        if not self.folder:
            self.notes.append(f"Without --out, {BEST} is not written. Its text is in best_toml.")
            return None
        write_whole(self.folder / BEST, text, durable=True)
        return str(self.folder / BEST)

    def finish(self, cls: type[SomeResult], fields: Document, findings: list[str]) -> SomeResult:
        """Make the result, and store it."""
        notes = self.notes + self._runner.verifier.warnings
        for label in self.roster.outdated:
            notes.append(f"{label} has changed since this study began. It plays as it was stored.")
        command = None if self.roster.outdated else self.command
        told = {"findings": findings, "notes": notes, "command": command}
        fields = {**self._manifest.result_fields(), **fields, **told}
        archive = self._runner.archive
        if self.folder:
            write_result(self.folder, self._manifest, cls(fields).to_dict(), archive.arms)
        return cls(fields | {"notes": notes + self.asides}, archive)

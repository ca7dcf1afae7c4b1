"""Keeps every finished trial in an Optuna study, so that a search resumes where it stopped."""

import errno
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import optuna
from optuna.trial import TrialState
from sqlalchemy.exc import SQLAlchemyError

from experiments.disk import PARTIAL_SUFFIX
from sim.files import Document

DATABASE = "study.db"
STUDY_NAME = "dinolab"


class TrialStore:
    """A trial is one candidate in one race. Its stages are known by the blocks that they played."""

    def __init__(self, folder: Path | None) -> None:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        self._path = folder / DATABASE if folder else None
        with self._as_disk_errors():
            if self._path and not self._path.exists():
                _create(self._path)
            self._storage = _storage(self._path) if self._path else None
            self._study = optuna.create_study(
                storage=self._storage,
                study_name=STUDY_NAME,
                direction="maximize",
                load_if_exists=True,
            )
            trials = [trial.user_attrs for trial in self._study.get_trials(deepcopy=False)]
        self._stages: dict[str, list[Any]] = {}
        for trial in trials:
            self._remember(trial["candidate"], trial["stages"])

    def close(self) -> None:
        if self._storage:
            self._storage.engine.dispose()

    def __len__(self) -> int:
        return len(self._study.get_trials(deepcopy=False))

    def recall(self, candidate: Document, first: int, last: int) -> list[Any] | None:
        """What was measured over these blocks, if it has played them."""
        return self._stages.get(_key(candidate, first, last))

    def stages(self) -> list[tuple[Document, int, int]]:
        """Each candidate and range of blocks that can be recalled, the shortest first."""
        stages = [tuple(json.loads(key)) for key in self._stages]
        return sorted(stages, key=lambda stage: stage[2] - stage[1])

    def record(
        self, candidate: Document, stages: list[list[Any]], rate: float, was_dropped: bool
    ) -> None:
        """Each stage is: first block, last block, and then what was measured."""
        if all(self.recall(candidate, first, last) for first, last, *_ in stages):
            return
        trial = optuna.trial.create_trial(
            state=TrialState.PRUNED if was_dropped else TrialState.COMPLETE,
            value=rate,
            user_attrs={"candidate": candidate, "stages": stages},
        )
        with self._as_disk_errors():
            self._study.add_trial(trial)
        self._remember(candidate, stages)

    def _remember(self, candidate: Document, stages: list[list[Any]]) -> None:
        for first, last, *sums in stages:
            self._stages[_key(candidate, first, last)] = sums

    @contextmanager
    def _as_disk_errors(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, optuna.exceptions.StorageInternalError) as error:
            cause = getattr(error.__cause__, "orig", None) or getattr(error, "orig", error)
            raise OSError(errno.EIO, str(cause), str(self._path)) from None


def _key(candidate: Document, first: int, last: int) -> str:
    return json.dumps([candidate, first, last], sort_keys=True)


def _storage(path: Path) -> optuna.storages.RDBStorage:
    # The path goes in by a hook, since a URL would misread `?` and `%` in it.
    def connect() -> sqlite3.Connection:
        return sqlite3.connect(path, check_same_thread=False)

    return optuna.storages.RDBStorage("sqlite:///study.db", engine_kwargs={"creator": connect})


def _create(path: Path) -> None:
    """Optuna makes its tables one by one, so the file gets its name only once it has them all."""
    partial = path.with_name(f".{path.name}{PARTIAL_SUFFIX}")
    storage = _storage(partial)
    optuna.create_study(storage=storage, study_name=STUDY_NAME, direction="maximize")
    storage.engine.dispose()
    partial.replace(path)

"""The keywords that every study takes."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypedDict, TypeVar

from experiments.planning.counts import MAX_JOBS, whole_number
from experiments.runner.pool import BACKENDS, Pool
from sim.errors import InputError, known
from sim.rulebook import RulesSource

Function = TypeVar("Function", bound=Callable[..., Any])


class Options(TypedDict, total=False):
    """Shared keywords:
    seed: decides every deal and every random choice.
    jobs: workers, by default one for each core. It never changes a result.
    out: a folder that stores the study. The same call then resumes or extends it.
    rules: a file or a dictionary to lay over the standard rules, or an edition such as "v1".
    set: single rules to change, by dotted key.
    backend: "auto", "threads", "processes" or "dask".
    scheduler: the address of a Dask scheduler on a trusted network.
    progress: whether to show a progress bar.
    """

    seed: int
    jobs: int | None
    out: str | Path | None
    rules: RulesSource
    set: Mapping[str, Any] | None
    backend: str
    scheduler: str | None
    progress: bool


DEFAULTS: Options = {
    "seed": 0,
    "jobs": None,
    "out": None,
    "rules": None,
    "set": None,
    "backend": "auto",
    "scheduler": None,
    "progress": True,
}


def lists_options(study: Function) -> Function:
    """Make `help` spell out `**options`, as editors and type checkers do already."""
    signature = inspect.signature(study)
    *own, _ = signature.parameters.values()
    shared = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
        for name, default in DEFAULTS.items()
    ]
    vars(study)["__signature__"] = signature.replace(parameters=[*own, *shared])
    study.__doc__ = f"{inspect.getdoc(study)}\n\n{Options.__doc__}"
    return study


def completed(options: Options) -> Options:
    for key in options:
        known(key, DEFAULTS, "argument")
    return DEFAULTS | options


def pool_for(options: Options) -> Pool:
    jobs, scheduler = options["jobs"], options["scheduler"]
    jobs = None if jobs in (None, -1) else whole_number(jobs, "jobs", 1, MAX_JOBS)
    backend = known(options["backend"], BACKENDS, "back end")
    if scheduler and backend != "dask":
        raise InputError("--scheduler needs --backend dask")
    return Pool(jobs, backend, scheduler)

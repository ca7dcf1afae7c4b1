"""The study `run`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"run": (Topic.WINS, "Who wins? One policy for each seat; seats rotate.")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["RunResult", "run"]}
)

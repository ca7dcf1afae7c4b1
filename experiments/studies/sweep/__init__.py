"""The study `sweep`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"sweep": (Topic.FAIRNESS, "What does changing a rule do?")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["sweep"], "result": ["Sweep"]}
)

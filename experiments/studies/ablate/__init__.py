"""The study `ablate`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"ablate": (Topic.SOLO, "What is each of Dinobot's priorities worth?")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["ablate"], "result": ["Ablation"]}
)

"""The study `train`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"train": (Topic.STRENGTH, "Learn a player for these rules.")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["train"], "result": ["Training"]}
)

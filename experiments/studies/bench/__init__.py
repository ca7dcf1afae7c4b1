"""The study `bench`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"bench": (Topic.OVERVIEW, "How fast is this machine?")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["bench"], "result": ["Bench"]}
)

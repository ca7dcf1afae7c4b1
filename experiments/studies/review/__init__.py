"""The study `review`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"review": (Topic.STRENGTH, "Which moves cost this player the most?")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["review"], "result": ["Review"]}
)

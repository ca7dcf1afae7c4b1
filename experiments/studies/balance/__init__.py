"""The study `balance`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"balance": (Topic.FAIRNESS, "Is the game fair, and what is too strong?")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["balance"], "result": ["Balance"]}
)

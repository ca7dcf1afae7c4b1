"""The study `rebalance`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"rebalance": (Topic.FAIRNESS, "What is the smallest change that meets these goals?")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["rebalance"], "result": ["Rebalancing"]}
)

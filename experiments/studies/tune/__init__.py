"""The study `tune`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"tune": (Topic.SOLO, "Which priorities win most, or exactly this often?")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["tune"], "result": ["Tuning"]}
)

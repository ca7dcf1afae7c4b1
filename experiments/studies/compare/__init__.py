"""The study `compare`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"compare": (Topic.WINS, "Is A better than B? Stops when it knows.")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["compare"], "result": ["Comparison"]}
)

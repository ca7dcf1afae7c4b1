"""People against policies, in a browser."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {"table": (Topic.WATCHING, "Play in the browser. The policy `human` takes a seat.")}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"host": ["table"], "result": ["TableResult"]}
)

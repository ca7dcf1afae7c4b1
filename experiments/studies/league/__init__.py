"""The study `league`."""

import lazy_loader

from experiments.catalog import Topic

COMMANDS = {
    "league": (Topic.WINS, "How do many policies rank? With the same --out, more can join.")
}
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"study": ["league"], "result": ["League"]}
)

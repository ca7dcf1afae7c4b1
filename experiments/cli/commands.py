"""Runs one command, and prints its result."""

import gc
import json
from collections.abc import Sequence
from typing import Any, TextIO, get_type_hints

from experiments.catalog import Topic, commands
from experiments.shell import command_line
from experiments.version import __version__
from sim.errors import known

ABOUT = "A tournament simulator and bot-evaluation lab for board games and their automas."
NOT_SHOWN = 3  # the exit status when what a study was required to show is not


def overview() -> str:
    lines = ["usage: dinolab COMMAND ...", "", ABOUT, "`dinolab COMMAND --help` lists its options."]
    described = {name: module.COMMANDS[name] for name, module in commands().items()}
    for topic in Topic:
        lines += ["", topic]
        lines += [f"  {name:11}{text}" for name, (own, text) in described.items() if own == topic]
    return "\n".join(lines)


def run_command(words: Sequence[str], json_stream: TextIO) -> int:
    """Returns the exit status."""
    if not words or words[0] in ("-h", "--help", "--version"):
        print(f"dinolab {__version__}" if "--version" in words else overview())
        return 0
    from experiments.cli.parser import CommandParser

    name = known(words[0], commands(), "command")
    module = commands()[name]
    function = getattr(module, name)
    parser = CommandParser(name, module.COMMANDS[name][1], function)
    if hasattr(get_type_hints(function)["return"], "position"):  # it gives a whole game
        parser.add_argument(
            "--position",
            metavar="STEP",
            type=int,
            help="Print the position before this step, from 0.",
        )
    arguments, keywords, parsed = parser.call_for(words[1:])
    # The libraries hold no garbage, and looking through them takes a tenth of a small run.
    gc.freeze()
    answer = function(*arguments, **keywords)
    if getattr(parsed, "position", None) is not None:
        answer = answer.position(parsed.position)
    for result in answer if isinstance(answer, list) else [answer]:
        if result is not None and parsed.json:
            print(json.dumps(result.to_dict()), file=json_stream)
        elif result is not None:
            _print(result)
    return NOT_SHOWN if getattr(answer, "is_as_required", None) is False else 0


def _print(result: Any) -> None:
    if not hasattr(result, "to_report"):
        print(repr(result))
        return
    from experiments.reporting.terminal import print_report

    print_report(result.to_report())
    if best := getattr(result, "best", None):
        print(f"What it found is in {best}")
    if result.report:
        print(f"Wrote {result.report}")
    elif result.folder:
        print(f"For plots and a page: {command_line(['dinolab', 'report', result.folder])}")

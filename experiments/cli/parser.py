"""Makes a command line from the options that a function declares."""

import argparse
from collections.abc import Callable, Sequence
from inspect import Parameter
from typing import Any, NoReturn

from experiments.framework.options import Argument, Option, declared_options
from sim.errors import InputError, quoted, suggestion


class _Once(argparse.Action):
    """Refuses a second value, where argparse would drop the first."""

    def __call__(self, parser: Any, parsed: Any, value: Any, flag: str | None = None) -> None:
        if flag and getattr(parsed, self.dest) not in (self.default, value):
            parser.error(f"{flag} is given twice, and takes one value")
        setattr(parsed, self.dest, value)


class CommandParser(argparse.ArgumentParser):
    def __init__(self, name: str, summary: str, function: Callable[..., Any]) -> None:
        super().__init__(f"dinolab {name}", description=summary, allow_abbrev=False)
        self._declared = declared_options(function)
        self._flags = ["--json"]
        for parameter, option in self._declared:
            self._declare(parameter, option)
        self.add_argument("--json", action="store_true", help="Print one JSON document alone.")

    def _declare(self, parameter: Parameter, option: Option) -> None:
        name, default = parameter.name, option.parsing.get("default", parameter.default)
        is_required = default is Parameter.empty and parameter.kind != Parameter.VAR_POSITIONAL
        has_default = type(default) in (int, float, str)
        text = f"{option.help} [default: {default}]" if has_default else option.help
        settings: dict[str, Any] = {"help": text.replace("%", "%%")}
        if isinstance(default, bool):
            settings |= {"action": "store_const", "const": not default}
        else:  # a printed command is extended by adding a second --games
            settings |= {"action": "store" if name == "games" else _Once, **option.parsing}
        if option.metavar:
            settings["metavar"] = option.metavar
        if isinstance(option, Argument):
            self.add_argument(name, **settings if is_required else {"nargs": "?"} | settings)
        else:
            word = name.rstrip("_").replace("_", "-")
            self._flags.append(f"--no-{word}" if default is True else f"--{word}")
            self.add_argument(self._flags[-1], dest=name, required=is_required, **settings)

    def call_for(
        self, words: Sequence[str]
    ) -> tuple[list[Any], dict[str, Any], argparse.Namespace]:
        """The function's arguments and keywords, and all that was parsed."""
        parsed, unknown = self.parse_known_intermixed_args(words)
        if unknown:
            advice = suggestion(unknown[0], self._flags) if unknown[0].startswith("-") else ""
            self.error(f"unknown argument {quoted(unknown[0])}. {advice}")
        arguments, keywords = [], {}
        for parameter, option in self._declared:
            if (value := getattr(parsed, parameter.name)) is not None:
                value = option.read(value) if option.read else value
                if not isinstance(option, Argument):
                    keywords[parameter.name] = value
                elif parameter.kind == Parameter.VAR_POSITIONAL:
                    arguments += value
                else:
                    arguments.append(value)
        return arguments, keywords, parsed

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\nSee: {self.prog} --help")

"""The options that commands share, and how a result is printed."""

import gc
import inspect
import json
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer
from typer.core import TyperGroup

import experiments
from experiments.shell import command_line
from sim.files import Document
from sim.options import parse_assignments

QUESTIONS = {
    "Who wins?": ["run", "compare", "league"],
    "Is the game fair?": ["balance", "sweep", "rebalance"],
    "How do I make a solo mode?": ["ablate", "tune", "solo", "sheet"],
    "How do I make a bot stronger?": ["review", "train"],
    "What happens in a game?": ["table", "play", "replay", "position"],
    "What is there?": ["list", "show", "report", "bench"],
}


class ByQuestion(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for question, names in QUESTIONS.items():
            formatter.write(f"\n{question}\n")
            with formatter.indentation():
                formatter.write_dl([(f"{one:9}", self.commands[one].help) for one in names])


app = typer.Typer(
    cls=ByQuestion,
    help="A tournament simulator and bot-evaluation lab for Evolution and Bios: Megafauna.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

POLICY_HELP = "NAME[:key=value,...], a .toml policy file, or FILE.py[:function]."
NOT_SHOWN = 3  # the exit status when what --require asks is not
NEXT_FIELD = "\0"  # between two uses of --against

# With --json, whatever else is printed, by a plug-in say, goes to standard error.
JSON_STREAM: ContextVar[TextIO] = ContextVar("json_stream")

GameName = Annotated[str, typer.Argument(metavar="GAME", help="See `dinolab list`, or FILE.py.")]
OnePolicy = Annotated[str, typer.Argument(metavar="POLICY", help=POLICY_HELP)]
Lineup = Annotated[list[str], typer.Argument(metavar="POLICY...", help=POLICY_HELP)]
Folder = Annotated[Path, typer.Argument(metavar="FOLDER", help="A study's --out folder.")]
Against = Annotated[list[str], typer.Option(metavar="POLICY...", help="The other seats.")]
Players = Annotated[int, typer.Option(help="Seats at a table.")]
Seed = Annotated[int, typer.Option(help="Decides every deal and every random choice.")]
Rules = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Rules, a spreadsheet of cards, or v1.")
]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one rule. Repeatable."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]
Html = Annotated[
    str | None,
    typer.Option(metavar="[FILE.html]", help="Write a self-contained page with the board."),
]


def _study_options(
    seed: Seed = 0,
    jobs: Annotated[int | None, typer.Option(help="Workers.  [default: all cores]")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Store it here. Run again to resume or extend."),
    ] = None,
    rules: Rules = None,
    set: Set = None,
    backend: Annotated[str, typer.Option(help="auto, threads, processes or dask.")] = "auto",
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler on a trusted network.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Only its signature is used."""


def study_command(
    games_help: str, without: Sequence[str] = ()
) -> Callable[[Callable[..., Any]], None]:
    """Register a function that passes `**options` on to a study and returns its result."""

    def register(function: Callable[..., Any]) -> None:
        def command(as_json: bool, games: str | None, **given: Any) -> None:
            # The libraries hold no garbage, and looking through them takes a tenth of a small run.
            getattr(experiments, function.__name__)
            gc.freeze()
            given |= {} if games is None else {"games": games}
            result = function(**given | ({"set": changes(given["set"])} if "set" in given else {}))
            emit(result, as_json)
            if result.folder and not as_json:
                print(f"For plots and a page: {command_line(['dinolab', 'report', result.folder])}")
            if getattr(result, "is_as_required", None) is False:
                raise typer.Exit(NOT_SHOWN)

        own = list(inspect.signature(function).parameters.values())[:-1]
        games = Annotated[str | None, typer.Option(metavar="N", help=games_help)]
        counted = inspect.Parameter("games", own[0].kind, default=None, annotation=games)
        shared = inspect.signature(_study_options).parameters.values()
        parameters = [*own, counted, *(one for one in shared if one.name not in without)]
        vars(command)["__signature__"] = inspect.Signature(parameters)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app.command(function.__name__, help=function.__doc__)(command)

    return register


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"dinolab {experiments.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def spelled_out(arguments: Sequence[str]) -> list[str]:
    """Rewrite what the parser cannot read: `--against A B`, `--goal A B`, and a bare `--html`."""
    words: list[str] = []
    listing = ""  # the option that the words now belong to
    for index, word in enumerate(arguments):
        if word == "--against" or word.startswith("--against="):
            words += ["--against", NEXT_FIELD, *([word] if "=" in word else [])]
            listing = "--against"
        elif word == "--goal":
            listing = word
        elif listing and not word.startswith("-"):
            words += [listing, word]
        else:
            listing = ""
            following = "".join(arguments[index + 1 : index + 2])
            has_file = following.lower().endswith((".html", ".htm"))
            words += ["--html", ""] if word == "--html" and not has_file else [word]
    return words


def fields_of(against: list[str]) -> list[list[str]]:
    fields: list[list[str]] = []
    for word in against:
        if word == NEXT_FIELD:
            fields.append([])
        else:
            fields[-1].append(word)
    return fields


def changes(assignments: list[str] | None) -> Document:
    return parse_assignments(assignments or [])


def emit(result: Any, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict()), file=JSON_STREAM.get())
    elif hasattr(result, "to_report"):
        from rich.console import Console

        from experiments.reporting.terminal import WIDTH, print_report

        console = Console()
        print_report(result.to_report(), console if console.is_terminal else Console(width=WIDTH))
    else:
        print(repr(result))

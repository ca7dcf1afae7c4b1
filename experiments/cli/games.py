"""The commands that look at one game, position or policy."""

from pathlib import Path
from typing import Annotated, Any

import typer

import experiments
from experiments.cli.shared import (
    POLICY_HELP,
    Folder,
    GameName,
    Html,
    Json,
    Lineup,
    Rules,
    Seed,
    Set,
    app,
    changes,
    emit,
)

Step = Annotated[
    int | None,
    typer.Option("--position", metavar="STEP", help="Print the position before this step, from 0."),
]


def _page(given: str | None, default: Path) -> Path | None:
    return None if given is None else Path(given) if given else default


def _emit_game(transcript: Any, step: int | None, as_json: bool, page: Path | None) -> None:
    if step is None:
        _emit_with_page(transcript, as_json, page)
    else:
        emit(transcript.position(step), as_json)


def _emit_with_page(result: Any, as_json: bool, page: Path | None) -> None:
    emit(result, as_json)
    if page:
        print(f"Wrote {page}")


@app.command()
def replay(
    folder: Folder,
    number: Annotated[int, typer.Argument(help="The game's number, from 0.")],
    arm: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which line-up, in a study that has several.")
    ] = None,
    html: Html = None,
    step: Step = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE.py", help="A plug-in of the run that has moved."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="FILE.py", help="The run's outside game, if it has moved.")
    ] = None,
    as_json: Json = False,
) -> None:
    """What happened in that stored game, move by move?"""
    page = _page(html, folder / f"replay-{number}.html")
    transcript = experiments.replay(
        folder, number, arm=arm, policy=policy or [], game=game, html=page
    )
    _emit_game(transcript, step, as_json, page)


@app.command()
def play(
    game: GameName,
    policies: Lineup,
    seed: Seed = 0,
    deal: Annotated[int, typer.Option(help="Which shuffle.")] = 0,
    number: Annotated[int, typer.Option(help="Seeds the policies' own choices.")] = 0,
    rules: Rules = None,
    set: Set = None,
    html: Html = None,
    step: Step = None,
    as_json: Json = False,
) -> None:
    """One game, move by move, with the policies in these seats."""
    page = _page(html, Path("game.html"))
    transcript = experiments.play(
        game,
        *policies,
        seed=seed,
        deal=deal,
        number=number,
        rules=rules,
        set=changes(set),
        html=page,
    )
    _emit_game(transcript, step, as_json, page)


@app.command()
def table(
    game: GameName,
    policies: Lineup,
    port: Annotated[int | None, typer.Option(help="On this machine.  [default: any]")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Keeps the games.  [default: in runs/]")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Decides the deals.  [default: any]")] = None,
    rules: Rules = None,
    set: Set = None,
) -> None:
    """Play in the browser. The policy `human` takes a seat."""
    experiments.table(
        game,
        *policies,
        port=port,
        browser=not no_browser,
        out=out,
        seed=seed,
        rules=rules,
        set=changes(set),
    )


@app.command()
def position(
    file: Annotated[Path, typer.Argument(help="JSON, TOML, or .jsonl with one position a line.")],
    play: Annotated[
        list[str] | None, typer.Option(metavar="MOVE", help="Play this first. Repeatable.")
    ] = None,
    ask: Annotated[
        str | None, typer.Option(metavar="POLICY", help="What would it do, and why?")
    ] = None,
    seed: Seed = 0,
    rules: Rules = None,
    set: Set = None,
    html: Html = None,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the board.")] = None,
    as_json: Json = False,
) -> None:
    """What is legal here, what follows, and what would a policy do?"""
    page = _page(html, file.parent / f"{file.stem}.html")
    answers = experiments.position(
        file, play or [], ask, seed=seed, rules=rules, set=changes(set), html=page, svg=svg
    )
    for answer in answers if isinstance(answers, list) else [answers]:
        _emit_with_page(answer, as_json, page or svg)


@app.command()
def sheet(
    game: GameName,
    policy: Annotated[str, typer.Argument(metavar="[POLICY]", help="A Dinobot.")] = "dinobot",
    lang: Annotated[str, typer.Option(help="en or fr.")] = "en",
    out: Annotated[
        Path, typer.Option(metavar="PATH", help="An .html or .pdf file, or a folder.")
    ] = Path(),
    rules: Rules = None,
    set: Set = None,
    as_json: Json = False,
) -> None:
    """The printable page and cards for playing a Dinobot at a table."""
    emit(
        experiments.sheet(game, policy, lang=lang, out=out, rules=rules, set=changes(set)), as_json
    )


@app.command("list")
def list_all(as_json: Json = False) -> None:
    """The games and the built-in policies."""
    emit(experiments.list(), as_json)


@app.command()
def show(
    game: GameName,
    policy: Annotated[str | None, typer.Argument(metavar="[POLICY]", help=POLICY_HELP)] = None,
    rules: Rules = None,
    set: Set = None,
    cards: Annotated[bool, typer.Option("--cards", help="The deck as CSV, for --rules.")] = False,
    as_json: Json = False,
) -> None:
    """The rules, or a policy, as a commented TOML file to edit."""
    emit(experiments.show(game, policy, rules=rules, set=changes(set), cards=cards), as_json)

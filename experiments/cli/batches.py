"""The commands that play many games."""

from typing import Annotated, Any

import typer

import experiments
from experiments.cli.shared import (
    POLICY_HELP,
    Against,
    Folder,
    GameName,
    Json,
    Lineup,
    OnePolicy,
    Players,
    app,
    emit,
    fields_of,
    study_command,
)
from sim.files import parse_value
from sim.options import split_assignments, split_items

Margin = Annotated[str, typer.Option(metavar="M", help="A gap in win rate too small to matter.")]


def _one_field(against: list[str]) -> list[str]:
    return [policy for field in fields_of(against) for policy in field]


def _values(text: str) -> list[Any]:
    return [parse_value(item) for item in split_items(text)]


@study_command("Games to play, such as 1000, 1e6, 250k or 2M.  [default: 10k]")
def run(
    game: GameName,
    policies: Lineup,
    fixed_seats: Annotated[bool, typer.Option("--fixed-seats", help="Do not rotate.")] = False,
    measures: Annotated[bool, typer.Option("--measures", help="Add tallies to the rows.")] = False,
    decisions: Annotated[bool, typer.Option("--decisions", help="Keep every move.")] = False,
    **options: Any,
) -> Any:
    """Who wins? One policy for each seat; seats rotate."""
    return experiments.run(
        game, *policies, fixed_seats=fixed_seats, measures=measures, decisions=decisions, **options
    )


@study_command("The most games to spend.  [default: 1M]")
def compare(
    game: GameName,
    a: Annotated[str, typer.Argument(help=POLICY_HELP)],
    b: str,
    against: Against,
    margin: Margin = "0.01",
    require: Annotated[
        str | None, typer.Option(metavar="better|no-worse", help="Exit with 3 unless it is shown.")
    ] = None,
    **options: Any,
) -> Any:
    """Is A better than B? Stops when it knows."""
    return experiments.compare(
        game, a, b, _one_field(against), margin=margin, require=require, **options
    )


@study_command("Games in all.  [default: 20k]")
def league(
    game: GameName,
    policies: Lineup,
    players: Players = 4,
    founders: Annotated[
        int | None, typer.Option(metavar="N", help="All but the first N join one by one.")
    ] = None,
    **options: Any,
) -> Any:
    """How do many policies rank? With the same --out, more can join."""
    return experiments.league(game, *policies, players=players, founders=founders, **options)


@study_command("Games in all.  [default: 400k for each policy]")
def balance(
    game: GameName,
    policies: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[POLICY]...", help="By default both experts, and one of middling skill."
        ),
    ] = None,
    players: Players = 4,
    **options: Any,
) -> Any:
    """Is the game fair, and what is too strong?"""
    return experiments.balance(game, policies or [], players=players, **options)


@study_command("Games at each setting.  [default: 10k]")
def sweep(
    game: GameName,
    policies: Lineup,
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=V1,V2...",
            help="A rules key, players, the first policy's option, or policy2.KEY. At most two.",
        ),
    ],
    **options: Any,
) -> Any:
    """What does changing a rule do?"""
    grid = {key: _values(text) for key, text in split_assignments(vary).items()}
    return experiments.sweep(game, *policies, vary=grid, **options)


@study_command("The most games to spend.  [default: 3M]")
def rebalance(
    game: GameName,
    vary: Annotated[
        list[str],
        typer.Option(metavar="KEY=...", help="A rules key, and V1,V2... or LOW..HIGH. Repeatable."),
    ],
    goal: Annotated[
        list[str],
        typer.Option(metavar="GOAL...", help="seats, worth, or a range such as length=7..9."),
    ],
    policies: Annotated[
        list[str] | None, typer.Argument(metavar="[POLICY]...", help="By default the expert.")
    ] = None,
    players: Players = 4,
    **options: Any,
) -> Any:
    """What is the smallest change of rules that meets these goals? Writes best.toml."""
    values = {
        key: text if ".." in text else _values(text)
        for key, text in split_assignments(vary).items()
    }
    return experiments.rebalance(
        game, policies or [], vary=values, goal=goal, players=players, **options
    )


@study_command("Games in all.  [default: 600k]")
def ablate(
    game: GameName, policy: OnePolicy, against: Against, margin: Margin = "0.01", **options: Any
) -> Any:
    """What is each of Dinobot's priorities worth?"""
    return experiments.ablate(game, policy, _one_field(against), margin=margin, **options)


@study_command("The most games to spend.  [default: 1.5M]")
def tune(
    game: GameName,
    policy: OnePolicy,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="POLICY...", help="The other seats. Repeatable.  [default: mixed]"),
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="RATE", help="Win this often, such as 0.35 or 35%.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PART", help="Change only: deck, lists, switches, or one of them by name."
        ),
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="A card's number, or LIST.CRITERION. Repeatable."),
    ] = None,
    most_effort: Annotated[
        float | None, typer.Option(metavar="N", help="Actions and criteria looked up in a turn.")
    ] = None,
    drop_actions: Annotated[
        bool, typer.Option("--drop-actions", help="Let a kind of action fall out of use.")
    ] = False,
    shorter: Annotated[bool, typer.Option("--shorter", help="Prefer a shorter sheet.")] = False,
    **options: Any,
) -> Any:
    """Which priorities win most, or exactly this often? Writes best.toml."""
    parts = [part for given in only or [] for part in given.split(",")]
    return experiments.tune(
        game,
        policy,
        fields_of(against or []),
        target=target,
        only=parts,
        keep=keep or [],
        most_effort=most_effort,
        drop_actions=drop_actions,
        shorter=shorter,
        **options,
    )


@study_command("About how many games to spend.  [default: 500k]")
def solo(
    game: GameName,
    policy: Annotated[str, typer.Argument(metavar="[POLICY]", help="A Dinobot.")] = "dinobot_best",
    wins: Annotated[
        str, typer.Option(metavar="A,B,C", help="The player's win rates at easy, normal and hard.")
    ] = "70%,50%,30%",
    player: Annotated[
        str, typer.Option(metavar="POLICY", help="Stands in for the person.")
    ] = "expert:skill=5",
    bots: Annotated[int, typer.Option(help="Copies of the Dinobot at the table.")] = 1,
    seat: Annotated[
        str | None, typer.Option(metavar="S", help="The player's number or colour.  [default: all]")
    ] = None,
    **options: Any,
) -> Any:
    """Which bonuses make a Dinobot easy, normal and hard? Writes best.toml."""
    return experiments.solo(game, policy, wins=wins, player=player, bots=bots, seat=seat, **options)


@study_command("Games to train on.  [default: 1M]")
def train(
    game: GameName,
    from_: Annotated[
        str | None, typer.Option("--from", metavar="POLICY", help="A learned player to start from.")
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(metavar="POLICY...", help="Learn the best reply to these other seats."),
    ] = None,
    players: Annotated[int | None, typer.Option(help="Seats at a table.  [default: all]")] = None,
    **options: Any,
) -> Any:
    """Learn a player for these rules. Writes best.toml."""
    field = _one_field(against or [])
    return experiments.train(game, from_=from_, against=field, players=players, **options)


@study_command("Games to review.  [default: 100]", without=("rules", "set", "backend", "scheduler"))
def review(
    folder: Folder,
    policy: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Whose moves.  [default: human, or the first]"),
    ] = None,
    judge: Annotated[
        str | None, typer.Option(metavar="POLICY", help="A learned player.  [default: expert]")
    ] = None,
    arm: Annotated[str | None, typer.Option(metavar="NAME", help="As for replay.")] = None,
    **options: Any,
) -> Any:
    """Which moves cost this player the most?"""
    return experiments.review(folder, policy, judge=judge, arm=arm, **options)


@app.command()
def report(folder: Folder, as_json: Json = False) -> None:
    """Tables, plots and one self-contained report.html for a stored result."""
    result = experiments.report(folder)
    emit(result, as_json)
    if not as_json:
        print(f"Wrote {result.report}")


@app.command()
def bench(
    games: Annotated[list[str] | None, typer.Argument(metavar="[GAME]...")] = None,
    seconds: Annotated[float, typer.Option(help="Spent on each measurement.")] = 1.0,
    as_json: Json = False,
) -> None:
    """How fast is this machine?"""
    emit(experiments.bench(*games or [], seconds=seconds), as_json)

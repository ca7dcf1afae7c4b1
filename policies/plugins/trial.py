"""Lets a plug-in try moves on a game imagined from its view.

The game's code is reached through one cached entry point, so a plug-in never recompiles it.
"""

from functools import cache
from typing import Annotated, Any

from policies.plugins.parts import Parts
from sim.game import MAX_DECISIONS, MAX_SEATS, Game, apply, imagine, look, next_decision, score
from sim.jit import (
    Array,
    Bool,
    Int8,
    Int32,
    Int64,
    Record,
    call_at,
    compose,
    kernel,
    record,
    record_at,
)
from sim.jit.entry import Entry, entry_point
from sim.moves import Moves, copy_moves
from sim.rng import Stream, next_key, sub_key


@record
class TrialRequest(Record):
    move: Int64
    is_new_trial: Bool
    key: Int64
    part: Int64  # 1 + the bot that plays it out, or 0


@cache
def trial_class(game: Game) -> Any:
    """What a plug-in gets back: the imagined game at its next decision, as its own seat sees it."""
    return compose(
        "Trial",
        {
            "is_legal": Bool,
            "is_over": Bool,
            "to_move": Int8,
            "scores": Annotated[Array[Int32], MAX_SEATS],
            "seen": game.view,
            "moves": Moves,
        },
    )


@cache
def sandbox_class(game: Game) -> Any:
    """Out of the plug-in's reach, so that nothing it writes can mislead the game's code."""
    fields = {"origin": game.view, "rules": game.rules, "state": game.state, "moves": Moves}
    return compose("Sandbox", {**fields, "seen": game.view, "parts": Int64, "has_begun": Bool})


def trial_classes(game: Game) -> list[Any]:
    return [TrialRequest, trial_class(game), sandbox_class(game)]


def trial_entry(game: Game) -> Entry:
    title = f"the trying of moves in {game.title}"
    return entry_point(run_trial, trial_classes(game), title=title)


@kernel
def try_move(move: int, context: Any) -> Any:
    """Draw all that is hidden anew, play the move, and run on to the next decision."""
    request = TrialRequest()
    request.move, request.is_new_trial, request.key = move, True, next_key(context.stream)
    return requested(request, context)


@kernel
def continue_trial(move: int, context: Any) -> Any:
    """Play one of `trial.moves` in the same imagined game, for whichever seat is to move."""
    request = TrialRequest()
    request.move = move
    return requested(request, context)


@kernel
def play_out(bot: int, context: Any) -> Any:
    """Play the trial to the game's end, with one of `context.bots` at every seat."""
    request = TrialRequest()
    request.move, request.key = -1, next_key(context.stream)
    request.part = 1 + bot
    return requested(request, context)


@kernel
def requested(request: TrialRequest, context: Any) -> Any:
    if call_at(context.trial_entry, request, context.trial, context.sandbox) != 1:
        raise RuntimeError("the game failed in a trial")
    return context.trial


def run_trial(request: TrialRequest, trial: Any, sandbox: Any) -> int:
    state, rules, moves = sandbox.state, sandbox.rules, sandbox.moves
    if request.is_new_trial or not sandbox.has_begun:
        stream = Stream()
        stream.position = request.key
        imagine(sandbox.origin, rules, stream, state)
        next_decision(state, rules, moves)
        sandbox.has_begun = True
    trial.is_legal = False
    for index in range(moves.count):
        trial.is_legal |= moves.items[index] == request.move
    parts, asked = record_at(Parts, sandbox.parts), 0
    is_played_out = 0 < request.part <= parts.count
    move, must_move = request.move, trial.is_legal
    for _ in range(MAX_DECISIONS):
        if must_move:
            apply(state, rules, move)
        seat = trial.to_move = next_decision(state, rules, moves)
        if moves.count == 0 or not is_played_out:
            break
        choice = 0
        if moves.count > 1:
            agent, prompt = parts.bots[request.part - 1].players[seat], parts.prompt
            prompt.is_new_game, prompt.key = asked >> seat & 1 == 0, sub_key(request.key, seat)
            asked |= 1 << seat
            copy_moves(prompt.moves, moves)
            look(state, rules, seat, sandbox.seen)
            choice = max(call_at(agent.entry, sandbox.seen, prompt, agent.context) - 1, 0)
        move, must_move = moves.items[choice], True
    trial.is_over = moves.count == 0
    copy_moves(trial.moves, moves)
    for seat in range(state.seats):
        trial.scores[seat] = score(state, rules, seat)
    look(state, rules, sandbox.origin.seat, trial.seen)
    return 1

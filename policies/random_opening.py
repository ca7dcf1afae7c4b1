"""Makes an instance's first choice of each game at random, so that games of one deal differ."""

from dataclasses import replace
from typing import Any

from policies.policy import PolicyInstance
from sim.game import Game
from sim.jit import call_at
from sim.jit.entry import entry_point
from sim.match import NO_ANSWER, Agent, Prompt
from sim.rng import sub_key


def open_at_random(view: Any, prompt: Prompt, agent: Agent) -> int:
    answer = call_at(agent.entry, view, prompt, agent.context)
    if prompt.is_new_game and answer != NO_ANSWER:
        return 1 + sub_key(prompt.key, 0) % prompt.moves.count
    return answer


def with_random_opening(instance: PolicyInstance, game: Game) -> PolicyInstance:
    title = f"random openings in {game.title}"
    entry = entry_point(open_at_random, [game.view, Prompt, Agent], title=title)
    return replace(instance, entry=entry, context=instance.agent(), keeps_alive=instance)

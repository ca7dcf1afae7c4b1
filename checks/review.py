"""Does `review` name a planted habit first, and order the players as a league does?

python -m checks.review
"""

import tempfile
from typing import Any

import dinolab
from dinolab import evolution, megafauna

BOTS = ["expert"]
PLAYERS = ["random", "dinobot", "greedy", "expert"]


def lays_its_highest_card(view: Any, moves: Any, context: Any) -> int:
    if view.phase != evolution.Phase.FOOD:
        return dinolab.hand_over(context.bots.expert, view, moves, context)
    numbers = [evolution.food_of(evolution.card_of(move)) for move in moves]
    return numbers.index(max(numbers))


def claims_medea_whenever_it_may(view: Any, moves: Any, context: Any) -> int:
    for index in range(len(moves)):
        if megafauna.kind_of(moves[index]) == megafauna.Kind.CLAIM_MEDEA:
            return index
    return dinolab.hand_over(context.bots.expert, view, moves, context)


HABITS = {
    "evolution": (lays_its_highest_card, "Laying a food card"),
    "megafauna": (claims_medea_whenever_it_may, "Claiming Medea"),
}


def main() -> None:
    for game, (bot, habit) in HABITS.items():
        with tempfile.TemporaryDirectory() as out:
            dinolab.run(game, f"{__file__}:{bot.__name__}", ["expert"] * 3, games=100, out=out)
            first = dinolab.review(out).findings[0]
        print(f"{game}: {first}", flush=True)
        assert first.startswith(habit)
        with tempfile.TemporaryDirectory() as out:
            dinolab.run(game, PLAYERS, games=60, out=out)
            losses = {name: dinolab.review(out, name).mean_loss for name in PLAYERS}
        ranked = list(dinolab.league(game, PLAYERS).policies.policy)
        print(f"{game}:", ", ".join(f"{name} {losses[name]:.2%}" for name in ranked), flush=True)
        assert sorted(PLAYERS, key=losses.__getitem__) == ranked


if __name__ == "__main__":
    main()

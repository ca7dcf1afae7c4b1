"""Learn a player for these rules, or the best reply to a line-up."""

import logging
from collections.abc import Sequence
from typing import Annotated, Unpack

import numpy as np

from experiments.disk import write_whole
from experiments.execution.reusable import Reusable
from experiments.execution.runner import Request, Runner
from experiments.framework.counts import blocks_for, game_count, player_count
from experiments.framework.options import (
    Against,
    GameName,
    Games,
    Option,
    Options,
    with_options,
)
from experiments.framework.study import Study
from experiments.repeat import flags
from experiments.stats.intervals import Estimate, Moments, rate_interval
from experiments.storage.chunk import WHOLE_WIN
from experiments.studies.train.result import Training, findings
from experiments.training.loop import BATCH, is_test_due, training_loop
from experiments.training.optimiser import Optimiser
from experiments.training.population import Population, hand_written, usual_players
from experiments.training.rollouts import Rollouts
from policies.expert.features import vocabulary_of
from policies.expert.policy import FULL_SKILL, Expert
from policies.expert.weights import Facts
from policies.loading import PolicySource, load_policy
from policies.policy import Policy
from policies.writing import policy_file
from sim.errors import InputError

BEST, BEST_WEIGHTS = "best.toml", "best.npz"
# Blocks that a point of the curve and the result rest on, by whether the opponents are quick.
TEST_BLOCKS, FINAL_BLOCKS = {True: 200, False: 16}, {True: 1000, False: 100}
FRESH_BLOCKS_FROM = 10**13
SAMPLE_GAMES = 1000

log = logging.getLogger("dinolab")


@with_options
def train(
    game: GameName,
    *,
    from_: Annotated[
        PolicySource | None, Option("A learned player to start from.", "POLICY")
    ] = None,
    against: Against = (),
    players: Annotated[
        int | None, Option("Seats at a table. By default, all.", "N", type=int)
    ] = None,
    games: Games = 1_000_000,
    **options: Unpack[Options],
) -> Training:
    """Teach a small net by play, from nothing or `from_` a learned player.

    It meets itself, its past selves and the game's own bots, at every player count unless
    `players` fixes one. With `against`, it learns the best reply to that line-up alone.
    """
    asked = game_count(games)
    study = Study("train", game, options)
    rulebook = study.rulebook
    rulebook.encoding  # noqa: B018 (it refuses a game without one)
    start = None if from_ is None else study.roster.add(from_)
    if start is not None and not isinstance(start, Expert):
        raise InputError(
            f"--from needs a learned player, such as expert, and {start.label} is not one"
        )
    field = study.load(against)
    players = None if players is None else player_count(players, study.game)
    if field and players not in (None, 1 + len(field)):
        raise InputError(f"--against makes a table of {1 + len(field)}, and --players is {players}")
    yardstick = hand_written(rulebook)[0]
    judges = field or [yardstick] * ((players or usual_players(study.game)) - 1)
    study.game.check_seats(1 + len(judges))
    seat = start or load_policy(study.game, "random")
    population, steps = Population(rulebook, seat, field, players), blocks_for(asked, BATCH)
    study.note_rounding(asked, steps * BATCH)
    if not study.folder:
        log.warning("Without --out, the player that this trains is not kept.")

    question = {"from": start and start.label, "players": players}
    words = flags(question) + (["--against", *(one.label for one in field)] if field else [])
    is_quick = all(one.is_light and not one.holds_the_gil for one in judges)
    tests = sum(map(is_test_due, range(min(steps, 2**20))))
    testing = (tests * TEST_BLOCKS[is_quick] + FINAL_BLOCKS[is_quick]) * (1 + len(judges))
    with study.open(
        steps * BATCH, words, question, total=steps * BATCH + testing + SAMPLE_GAMES
    ) as runner:
        runner.keeps_games = False
        facts = Facts(
            game=study.game.name,
            features=vocabulary_of(study.game).signature,
            big_lead=_big_lead(study, runner, [yardstick] * (1 + len(judges))),
            rules=rulebook.document,
        )
        optimiser = Optimiser(
            facts, vocabulary_of(study.game), start.weights if start else None, study.seed
        )

        def player() -> Expert:
            settings = {"weights": BEST_WEIGHTS, "skill": FULL_SKILL}
            return Expert(
                label="trained",
                game=study.game,
                seat=seat.seat,
                settings=settings,
                weights=optimiser.weights(),
            )

        curve = training_loop(
            optimiser,
            steps,
            Reusable(Rollouts, rulebook, population, study.seed),
            lambda: _rate(study, runner, [player(), *judges], 0, TEST_BLOCKS[is_quick]).named(
                "win_rate"
            ),
            runner,
            study.folder,
            holds_the_gil=any(one.holds_the_gil for one in field),
        )
        best, runner.keeps_games = player(), True
        if study.folder:
            write_whole(study.folder / BEST_WEIGHTS, best.weights.content, durable=True)
            origin = f"Trained by: {study.command}" if study.command else ""
            write_whole(study.folder / BEST, policy_file(best, origin), durable=True)
        trained = _rate(study, runner, [best, *judges], FRESH_BLOCKS_FROM, FINAL_BLOCKS[is_quick])
        names = [one.label for one in judges]
        fields = {
            "games": steps * BATCH,
            "table_games": {
                "rates": FINAL_BLOCKS[is_quick] * (1 + len(judges)),
                "progress": TEST_BLOCKS[is_quick] * (1 + len(judges)),
            },
            "start": start and start.label,
            "against": names,
            "is_best_reply": bool(field),
            "best": str(study.folder / BEST) if study.folder else None,
            "weights_digest": best.weights.digest,
            "trained": trained.named("win_rate"),
            "progress": [*curve, {"games": steps * BATCH, **trained.named("win_rate")}],
        }
        return study.finish(Training, fields, findings(trained, names, fields["best"]))


def _rate(
    study: Study, runner: Runner, lineup: Sequence[Policy], first: int, blocks: int
) -> Estimate:
    [wins] = runner.first_slot_wins([Request(study.matchup(lineup), first, first + blocks)])
    return rate_interval(Moments.of(wins), len(lineup) * WHOLE_WIN)


def _big_lead(study: Study, runner: Runner, lineup: Sequence[Policy]) -> float:
    """Two standard deviations of a seat's lead, so that rewards suit any game's scores."""
    request = Request(study.matchup(lineup, rotations=1), 0, SAMPLE_GAMES)
    scores = np.concatenate([chunk.by_seat("score") for _, chunk in runner.chunks([request])])
    leads = scores[:, 0] - scores[:, 1:].mean(axis=1)
    return max(round(2 * float(leads.std()), 1), 1.0)

"""Which moves cost this player the most?"""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from experiments.analysis.mistakes import Mistakes
from experiments.disk import write_whole
from experiments.inspect.stored import StoredStudy
from experiments.planning.counts import Count, game_count
from experiments.planning.opponents import has_experts
from experiments.planning.options import Options
from experiments.planning.study import Study
from experiments.repeat import flags
from experiments.results.review import Review, findings
from experiments.reviewing.games import Reviewer
from experiments.reviewing.judge import Judge
from experiments.runner.lab import Lab, Request
from experiments.shell import command_line
from policies.expert.net import WIN
from policies.expert.policy import Expert
from policies.greedy import Greedy
from policies.human import Human
from policies.loading import PolicySource, from_document, load_policy
from policies.policy import Policy
from sim.errors import InputError, quoted, suggestion
from sim.files import Document

MOST_GAMES = 10_000
EVEN_GAMES = 1000  # that show what a point is worth
# The likeliest moves are played to the end so often, and the worst of them then afresh.
SHORTLISTED, FIRST_LOOK, LISTED, SECOND_LOOK = 60, 60, 15, 400


def review(
    folder: str | Path,
    policy: str | None = None,
    *,
    judge: PolicySource | None = None,
    arm: str | None = None,
    games: Count = 100,
    seed: int = 0,
    jobs: int | None = None,
    out: str | Path | None = None,
    progress: bool = True,
) -> Review:
    """Judge one policy's moves in the first `games` games of a stored study, or of a table.

    `policy` is its name there, by default the person or else the first. `judge` is the learned
    player that plays each move out, by default the expert. The replays that the worst moves link to
    are written into `out`, or else into `folder`.
    """
    asked, stored = game_count(games), StoredStudy(folder)
    if asked > MOST_GAMES:
        raise InputError(f"a review takes at most {MOST_GAMES:,} games")
    arm, label = _subject(stored, policy, arm)
    rulebook = stored.matchup(arm).rulebook
    options: Options = {"seed": seed, "jobs": jobs, "out": out, "progress": progress}
    study = Study("review", stored.game.file or stored.game.name, options, rulebook)
    [best] = study.load(judge or ("expert" if has_experts(rulebook) else "greedy"))
    if not isinstance(best, Expert | Greedy):
        raise InputError(
            f"the judge must be a learned player or greedy, and {best.label} is neither"
        )
    guide = best.settings.get("weights", "greedy")
    search = from_document(study.game, "search", {"policy": "search", "guide": guide})
    habit = load_policy(study.game, "greedy")
    reviewer = Reviewer(stored, arm, label, seed, lambda: Judge(rulebook, search, best, habit))
    numbers = reviewer.recall(asked)
    if not numbers:
        raise InputError(f"{stored.folder} has no finished game")
    question = {"policy": label, "arm": arm or None, "judge": best.label}
    words = [str(stored.folder), *flags(question | {"games": asked, "seed": seed or None})]
    question["of"] = stored.matchup(arm).key
    with study.open(
        asked, [], question, total=len(numbers), command=command_line(["dinolab", "review", *words])
    ) as lab:
        reviewer.judge  # noqa: B018 (it compiles here, and not in a thread)
        threads = ThreadPoolExecutor(lab.pool.jobs)
        try:
            rows = []
            lab.progress.begin()
            for judged in threads.map(lambda one: _kept(study.folder, reviewer, one), numbers):
                rows += judged
                lab.progress.advance(1)
            if not rows:
                raise InputError(f"{label} never had a choice in these games")
            likeliest = sorted(
                (row for row in rows if row["cost"] > 0), key=lambda row: -row["cost"]
            )
            weighed = threads.map(
                lambda row: reviewer.weighed(row, FIRST_LOOK), likeliest[:SHORTLISTED]
            )
            worst = _worst_first(weighed)[:LISTED]
            listed = _worst_first(
                threads.map(lambda row: reviewer.weighed(row, SECOND_LOOK), worst)
            )
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        lab.progress.close()  # the games that follow are not among those reviewed
        mistakes = Mistakes(
            rows, numbers, _win_chance_of_one(study, lab, best, reviewer.matchup.seats)
        )
        fields = {
            "games": len(numbers),
            "policy": label,
            "judge": best.label,
            "decisions": _linked(listed, reviewer, study.folder or stored.folder),
            **mistakes.fields(has_skills=isinstance(best, Expert)),
        }
        study.notes.append(
            f"Every move was judged from its seat's view, with {best.label} playing on at every "
            "seat. The sums are what the same mistakes would cost in an even game, since a lost "
            "one has nothing left to lose. Their intervals cover the sampling, and not the "
            "judge's own errors."
        )
        return study.finish(Review, fields, findings(fields))


def _subject(stored: StoredStudy, policy: str | None, arm: str | None) -> tuple[str, str]:
    names = [stored.find(0, arm)[0]] if arm else list(stored.arms)
    seated = [(name, one) for name in names for one in stored.arms[name]["policies"]]
    people = [(name, one) for name, one in seated if one["policy"] == Human.kind]
    for name, one in seated if policy else people or seated:
        if policy in (None, one["label"]):
            return name, one["label"]
    labels = [one["label"] for _, one in seated]
    raise InputError(
        f"{stored.folder} has no policy {quoted(policy)}. {suggestion(str(policy), labels)}"
    )


def _worst_first(rows: Any) -> list[Document]:
    return sorted((row for row in rows if row["loss"] > 0), key=lambda row: -row["loss"])


def _kept(folder: Path | None, reviewer: Reviewer, number: int) -> list[Document]:
    """A game's judged moves, from the folder if it has them whole."""
    file = folder / "judged" / f"{number}.json" if folder else None
    with suppress(OSError, ValueError):
        if file and isinstance(rows := json.loads(file.read_bytes()), list):
            return rows
    rows = reviewer.judged(number)
    if file:
        write_whole(file, json.dumps(rows))
    return rows


def _win_chance_of_one(study: Study, lab: Lab, best: Policy, seats: int) -> float:
    """What one unit of the judge's outcomes is worth in an even game."""
    lab.keeps_games, matchup = False, study.matchup([best] * seats, rotations=1)
    chunks = lab.chunks([Request(matchup, 0, EVEN_GAMES)])
    scores = np.sort(np.concatenate([chunk.by_seat("score") for _, chunk in chunks]))
    # The winner is this far ahead of the next, who would win with that many more.
    gaps = scores[:, -1] - scores[:, -2]
    reach = max(int(np.quantile(gaps, 0.25)), 1)
    per_point = 2 * float((gaps <= reach).mean()) / (2 * reach + 1) / seats
    if isinstance(best, Expert):
        return per_point / (1 / best.weights.facts.big_lead + WIN * per_point)
    return per_point


def _linked(rows: list[Document], reviewer: Reviewer, folder: Path) -> list[Document]:
    pages = {row["game"]: folder / f"replay-{row['game']}.html" for row in rows}
    for number, page in pages.items():
        write_whole(page, reviewer.page(number))
    return [row | {"link": f"{pages[row['game']]}#{row['step'] + 1}"} for row in rows]

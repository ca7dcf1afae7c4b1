"""Goes through stored games, and judges one policy's moves."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BytesIO

import numpy as np
import pandas as pd

from experiments.inspect.stepping import Match
from experiments.inspect.stored import StoredStudy
from experiments.inspect.transcript import transcribe
from experiments.reviewing.judge import Judge
from experiments.runner.chunk import WHOLE_WIN
from experiments.runner.scoresheets import read_scoresheet
from experiments.runner.worker import play_chunk
from experiments.stats.intervals import Moments, difference_interval
from policies.human import Human
from policies.policy import Policy
from sim.errors import InputError
from sim.files import Document
from sim.rng import root_key, sub_key


class Reviewer:
    def __init__(
        self, stored: StoredStudy, arm: str, label: str, seed: int, new_judge: Callable[[], Judge]
    ) -> None:
        self._stored, self._arm, self._label = stored, arm, label
        self.matchup, self._key = stored.matchup(arm), root_key(seed, "review")
        self._new_judge, self._local = new_judge, threading.local()
        self._moves: dict[int, list[str]] = {}

    @property
    def judge(self) -> Judge:
        if not hasattr(self._local, "judge"):
            self._local.judge = self._new_judge()
        judge: Judge = self._local.judge
        return judge

    def recall(self, most: int) -> list[int]:
        """The numbers of the first games, whose moves it finds by playing them again."""
        stored, matchup = self._stored, replace(self.matchup, keeps_decisions=True)
        for file in stored.store(self._arm).within(0, 10**15, mend=False):
            if len(self._moves) >= most:
                break
            if stored.manifest.study == "table":
                self._moves[file.start] = read_scoresheet(stored.folder, file.start).moves
                continue
            stop = min(file.stop, file.start + most - len(self._moves))
            again = play_chunk(matchup, file.start, stop, wants_file=False)
            if again.digested() != file.read().part(file.start, stop).digested():
                raise InputError(
                    f"the games in {stored.folder} come out differently now. They were played by "
                    "other code, or by a policy that does not repeat."
                )
            decisions = pd.read_parquet(BytesIO(again.decisions or b""))
            for number, moves in decisions.groupby("game")["move"]:
                self._moves[int(str(number))] = list(moves)
        return list(self._moves)

    def _stand_ins(self, number: int, keep: Callable[[Policy], bool]) -> list[Policy]:
        """The moves are known, so nobody need be asked for them."""
        return [
            one if keep(one) else Human(label=one.label, game=one.game, seat=one.seat, settings={})
            for one in self.matchup.seated(number)
        ]

    def _which(self, number: int) -> tuple[int, int, int]:
        return self.matchup.seed, number // self.matchup.rotations, number

    def _choices(self, number: int) -> Iterator[tuple[int, Match, int]]:
        """Each step at which the policy had a choice, with the game there and the move made."""
        seated = self._stand_ins(number, lambda policy: False)
        match = Match(self.matchup.rulebook, seated, *self._which(number))
        position = match.position
        for step, move in enumerate(self._moves[number]):
            code = position.code_of(move)
            if len(position.codes) > 1 and seated[position.to_move].label == self._label:
                yield step, match, code
            position.play_code(code)

    def judged(self, number: int) -> list[Document]:
        rows = []
        for step, match, move in self._choices(number):
            position, teller, seat = match.position, match.teller, match.position.to_move
            key = sub_key(sub_key(self._key, number), step)
            better, losses = self.judge.losses(position.view(), position.codes, move, key)
            rows.append(
                {"game": number, "step": step, "seat": seat, "phase": teller.phase()}
                | {
                    "kind": teller.deed(move),
                    "move": position.text(move),
                    "best": position.text(better),
                }
                | {"contrast": teller.contrast(seat, move, better) if move != better else ""}
                | dict(zip(("cost", "cost_of_best", "cost_of_habit"), losses.tolist(), strict=True))
            )
        return rows

    def weighed(self, row: Document, times: int) -> Document:
        """A decision's loss in win chance. Each `times` has imagined games of its own."""
        match, move = next(one[1:] for one in self._choices(row["game"]) if one[0] == row["step"])
        position, better = match.position, match.position.code_of(row["best"])
        key = sub_key(sub_key(sub_key(self._key, row["game"]), row["step"]), times)
        lost = self.judge.wins_lost(position.view(), move, better, times, key)
        loss = difference_interval(Moments.of(np.rint(lost * WHOLE_WIN)), WHOLE_WIN, WHOLE_WIN)
        told = [match.teller.says(row["seat"], one).text for one in (move, better)]
        kept = {key: row[key] for key in ("game", "step", "seat", "phase", "move", "best")}
        return kept | {"says": told[0], "best_says": told[1]} | loss.named("loss")

    def page(self, number: int) -> str:
        seated = self._stand_ins(number, lambda policy: policy.has_reasons)
        rulebook, moves = self.matchup.rulebook, self._moves[number]
        return transcribe(rulebook, seated, self._which(number), None, given=moves).html()

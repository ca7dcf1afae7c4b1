"""The game in play at a table: what each person may see and do, and keeping it on disk."""

import zlib
from pathlib import Path

import numpy as np

from experiments.framework.opponents import can_play
from experiments.inspect.frames import board_now, frame_of
from experiments.inspect.stepping import PlayedMove, WatchedGame
from experiments.inspect.transcript import stepped
from experiments.matchup import Matchup
from experiments.storage.archive import RUN_GAMES
from experiments.storage.chunk import OUTCOME, Chunk, encode
from experiments.storage.chunk_store import ChunkStore
from experiments.storage.move_logs import MoveLog, latest_move_log
from policies.expert.policy import Learned
from policies.human import Human
from policies.loading import load_policy
from policies.policy import Policy
from sim.errors import located
from sim.files import Document


class Refusal(Exception):
    """Its message is for the person. Nothing has changed."""


def is_compiled(policy: Policy) -> bool:
    """The others answer in time as Python, which spares waiting for the compiler."""
    return not policy.is_light or isinstance(policy, Learned)


class Session:
    def __init__(self, matchup: Matchup, folder: Path) -> None:
        self.matchup, self._folder = matchup, folder
        self.people = [seat for seat, one in enumerate(matchup.lineup) if isinstance(one, Human)]
        with located(f"the unfinished game in {folder}"):
            self._saved = latest_move_log(folder)
            self._resume(self._saved)

    def _resume(self, log: MoveLog) -> None:
        """Play the kept moves again, and then on until a person must choose."""
        matchup, self.log = self.matchup, log.model_copy()
        which = (matchup.seed, log.game, log.game)
        self.watched = WatchedGame(
            matchup.rulebook, matchup.lineup, *which, is_compiled=is_compiled
        )
        # For each person: the steps that they noticed, each with the board that they then saw.
        self._seen: dict[int, list[tuple[PlayedMove, Document]]] = {
            seat: [] for seat in self.people
        }
        self._noted = 0
        self._play_on(log.moves)

    def _play_on(self, moves: list[str]) -> None:
        for _ in stepped(self.watched, moves):
            self._note_step()
        self._note_step()
        self.log.moves = [step.move for step in self.watched.steps[1:]]
        if self.log != self._saved:
            self._save()
        if self.watched.position.is_over:
            self._keep_the_outcome()

    def _save(self) -> None:
        self.log.save(self._folder)
        self._saved = self.log.model_copy()

    def take_back(self) -> None:
        """To the last move that was saved, after a bot or the disk has failed."""
        self._resume(self._saved)

    def _note_step(self) -> None:
        step = self.watched.steps[-1]
        if self._noted < len(self.watched.steps):
            self._noted = len(self.watched.steps)
            for seat, seen in self._seen.items():
                if any(one.heard_by(seat) for one in (step.says, *step.events)):
                    seen.append((step, board_now(self.watched.position, seat)))

    def _keep_the_outcome(self) -> None:
        store, number = ChunkStore(self._folder / RUN_GAMES), self.log.game
        if not store.holding(number):
            outcomes = np.frombuffer(bytes(self.watched.outcome()), OUTCOME)
            chunk = Chunk(number, self.matchup.terms, 1, outcomes)
            chunk.encoded = encode(chunk, self.matchup.labels)
            store.write(chunk)

    def _is_to_move(self, seat: int) -> bool:
        return self.watched.awaits_a_person and self.watched.position.to_move == seat

    def _last_choice(self, seat: int) -> int | None:
        """The number of moves before it, if this seat made the last that any person chose."""
        for number, step in reversed(list(enumerate(self.watched.steps[1:]))):
            if step.seat in self.people and not step.is_forced:
                return number if step.seat == seat else None
        return None

    def version(self, seat: int) -> str:
        """Changes whenever what this seat sees does. It holds what `state` needs to go on from."""
        position, log = self.watched.position, self.log
        stage = "over" if position.is_over else position.length
        parts = (log.game, log.undos, stage, len(self._seen[seat]), int(self._is_to_move(seat)))
        return ".".join(map(str, parts))

    def state(self, seat: int, have: str = "") -> Document:
        """With only the frames that a browser at the version `have` lacks."""
        watched, version, seen = self.watched, self.version(seat), self._seen[seat]
        position, narrator, is_to_move = watched.position, watched.narrator, self._is_to_move(seat)
        *same, stage, count, _ = have.split(".") if have.count(".") == 4 else ["", "", ""]
        start = 0
        if same == version.split(".")[:2] and count.isdecimal() and stage.isdecimal():
            # When a round ends, more is told of the reasons for its moves.
            is_later = position.is_over or int(stage) != position.length
            stale = (
                n for n, (step, _) in enumerate(seen) if is_later and step.length >= int(stage)
            )
            start = 0 if position.is_over else min(int(count), len(seen), *stale)
        elif have == version:
            start = len(seen)
        prompt = f"{narrator.name(position.to_move)} is to move."
        return {
            "version": version,
            "game": self.log.game,
            "undos": self.log.undos,
            "seat": seat,
            "is_over": position.is_over,
            "can_undo": self._last_choice(seat) is not None and not position.is_over,
            "prompt": self._ending()
            if position.is_over
            else narrator.prompt(seat)
            if is_to_move
            else prompt,
            "moves": [self._offer(seat, code) for code in position.codes] if is_to_move else [],
            "start": start,
            "frames": [self._frame(step, seat) | board for step, board in seen[start:]],
        }

    def _ending(self) -> str:
        lines = self.watched.steps[-1].events[-1 - self.matchup.seats :]
        helped = " It is marked as played with help." if self.log.undos or self.log.hints else ""
        return " ".join(one.text for one in (lines[-1], *lines[:-1])) + helped

    def _offer(self, seat: int, code: int) -> Document:
        spots, label = self.watched.narrator.clicks(seat, code)
        says = self.watched.narrator.says(seat, code).text
        return {
            "move": self.watched.position.text(code),
            "spots": spots,
            "label": label,
            "says": says,
        }

    def _frame(self, step: PlayedMove, seat: int) -> Document:
        """Reasons tell of a bot's hand, so those for a secret move wait."""
        frame, position = frame_of(step, seat), self.watched.position
        if step.says.heard_by(seat) == step.says.text or position.is_over:
            is_telling = step.is_forced and step.seat != seat and not position.is_over
            return frame | {"why": ""} if is_telling else frame
        is_past = step.length < position.length and not step.is_forced
        later = f"Its reason is told when the {position.game.length_unit} is over."
        why = frame["why"] if is_past else later if step.reasons else ""
        return frame | {"why": why if step.says.heard_by(seat) else "", "reasons": []}

    def move(self, seat: int, move: str) -> None:
        if not self._is_to_move(seat):
            raise Refusal("It is not your turn.")
        self._play_on([self.watched.position.text(self.watched.position.code_of(move))])

    def undo(self, seat: int) -> None:
        number, log = self._last_choice(seat), self.log
        if number is None or self.watched.position.is_over:
            raise Refusal("You can undo only your last move, before another person's or the end.")
        self._resume(log.model_copy(update={"moves": log.moves[:number], "undos": log.undos + 1}))

    def hint(self, seat: int) -> str:
        if not self._is_to_move(seat):
            raise Refusal("It is not your turn.")
        rulebook, position = self.matchup.rulebook, self.watched.position
        name = next((one for one in ("expert", "greedy") if can_play(rulebook, one)), None)
        if name is None:
            raise Refusal(f"{rulebook.game.title} has no expert to ask.")
        key = zlib.crc32(self.version(seat).encode())
        adviser = load_policy(rulebook.game, name).start(rulebook, compiled=False)
        move = position.codes[adviser.ask(position.view(), position.codes, key)]
        self.log.hints += 1
        self._save()
        return position.text(move)

    def again(self) -> None:
        if not self.watched.position.is_over:
            raise Refusal("This game is not over.")
        self._resume(MoveLog(game=self.log.game + 1))

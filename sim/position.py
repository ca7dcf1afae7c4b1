"""One game at one moment, stepped from Python. Nothing here needs compiling."""

import re
from typing import Any

from sim.catalog import find_game, game_names
from sim.errors import InputError, located, normal, quoted, suggestion
from sim.files import Document
from sim.game import Game, apply, duration, next_decision, score
from sim.jit.records import untouched
from sim.moves import Moves
from sim.rng import root_key
from sim.rulebook import Rulebook
from sim.schema import FORMAT, as_text, without_header


class Position:
    """A state at its next decision, with the moves that are legal there."""

    def __init__(self, rulebook: Rulebook, state: Any) -> None:
        self.rulebook, self.state = rulebook, state
        self.game, self.rules = rulebook.game, rulebook.record
        self._listed = untouched(Moves)
        self._run_on()

    @classmethod
    def read(cls, rulebook: Rulebook, document: Document, seed: int, source: str) -> "Position":
        game = rulebook.game
        if game.read_position is None:
            raise InputError(f"{game.name} has no position files")
        body = without_header(
            document | {"game": game.name} if game.file else document, game.name, source
        )
        return cls(
            rulebook, game.read_position(body, rulebook.record, root_key(seed, "chance"), source)
        )

    def _run_on(self) -> None:
        self.stand_at(next_decision(self.state, self.rules, self._listed), self._listed)

    def stand_at(self, to_move: int, moves: Moves) -> None:
        """Take note of the decision that the state has been played on to."""
        self.to_move, self.codes = to_move, list(moves.items[: moves.count])

    @property
    def is_over(self) -> bool:
        return not self.codes

    @property
    def length(self) -> int:
        return duration(self.state)

    @property
    def moves(self) -> list[str]:
        return [self.text(code) for code in self.codes]

    def text(self, code: int) -> str:
        return self.rulebook.move_text(code)

    def scores(self) -> list[int]:
        return [score(self.state, self.rules, seat) for seat in range(self.state.seats)]

    def view(self) -> Any:
        return self.game.view_of(self.state, self.rules, self.to_move)

    def play_code(self, code: int) -> None:
        apply(self.state, self.rules, code)
        self._run_on()

    def code_of(self, move: str) -> int:
        """The legal move that a text spells."""
        move = as_text(move)
        if self.is_over:
            raise InputError(f"cannot play {quoted(move)}: the game is over")
        for code in self.codes:
            if self.text(code) == move:
                return code
        wanted = re.sub(r"_?([:.])_?", r"\1", normal(move))
        spellings = [normal(text) for text in self.moves]
        # A name without the detail after its colon stands for any copy.
        for candidates in (spellings, [re.sub(r":-?\d+", "", text) for text in spellings]):
            if wanted in candidates:
                return self.codes[candidates.index(wanted)]
        raise InputError(
            f"{quoted(move)} is not a legal move for seat {self.to_move}. "
            + suggestion(move, self.moves)
        )

    def document(self) -> Document:
        if self.game.write_position is None:
            raise InputError(f"{self.game.name} has no position files")
        written = self.game.write_position(self.state, self.rules)
        return {"format": FORMAT, "game": str(self.game.file or self.game.name), **written}


def game_of(document: Document, source: str) -> Game:
    """The game that a position names, by its name or its file."""
    with located(source):
        if "game" not in document:
            raise InputError(f"the key 'game' is missing. Choose from: {', '.join(game_names())}.")
        return find_game(as_text(document["game"]))

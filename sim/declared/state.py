"""What the state of every declared game has: the turn order, dice and shuffling."""

from typing import TYPE_CHECKING

from sim.declared.fields import Seat
from sim.declared.piles import Pile
from sim.jit import kernel
from sim.rng import Stream, below, shuffle


class State:
    """The base of a game's state. Its fields are seen by all."""

    seats: int
    turn: Seat  # whose it is
    turns: int  # that have ended
    round: int  # from 1
    is_over: bool

    if TYPE_CHECKING:
        chance: Stream

    @kernel
    def after(self, seat: int) -> int:
        """The seat to its left."""
        return (seat + 1) % self.seats

    @kernel
    def end_turn(self) -> None:
        """Pass the turn to the left. When there has been a turn for each seat, the round rises."""
        self.turn = self.after(self.turn)
        self.turns += 1
        if self.turns % self.seats == 0:
            self.round += 1

    @kernel
    def roll(self, faces: int) -> int:
        """A number from 1 to `faces`."""
        if faces < 1:
            raise ValueError("a die needs a face")
        return 1 + below(self.chance, faces)

    @kernel
    def shuffle(self, pile: Pile) -> None:
        shuffle(self.chance, pile.items, pile.count)

"""A declared game's moves as sentences and as clicks."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sim.declared.cards import card_title
from sim.declared.engine import list_legal, perform
from sim.declared.fields import NOBODY, Holds, Shape
from sim.declared.game import DeclaredGame
from sim.declared.moves import DeclaredMove, argument_of, kind_of
from sim.declared.scene import Places, Scene, card_spot
from sim.declared.tables import pile_at
from sim.errors import InputError
from sim.files import Document
from sim.game import next_decision
from sim.jit import peek
from sim.jit.records import untouched
from sim.moves import Moves
from sim.narration import Clicks, Narrator, News, capitalised, sentence_of
from sim.rulebook import Rulebook
from sim.secrecy import MOST_ALTERNATIVES, moves_mistaken_for, seen_by, without_chance


class DeclaredNarrator(Narrator):
    template = Path(__file__).with_name("board.html")

    def __init__(self, rulebook: Rulebook, state: Any, *, declared: DeclaredGame) -> None:
        super().__init__(rulebook, state)
        self._layout, self._moves = declared.layout, declared.moves
        self.has_secrets = self.rules.tables.secrets.count > 0
        self._shown_before = self._shown()

    def spelled(self, fact: str, value: Any) -> str:
        if fact == "card":
            return card_title(self.rules.card_names[value]) if value >= 0 else "no card"
        return super().spelled(fact, value)

    def _arguments(self, move: int) -> list[tuple[str, Shape, int]]:
        arguments = enumerate(self._moves[kind_of(move)].arguments.items())
        return [(name, shape, argument_of(move, place)) for place, (name, shape) in arguments]

    def _word(self, shape: Shape, value: int) -> str:
        if shape.holds in (Holds.CARD, Holds.SEAT):
            return self.spelled(shape.holds.word, value)
        words = ("no", "yes") if shape.holds == Holds.FLAG else shape.words
        return words[value].replace("_", " ") if words else str(value)

    def _sentence(self, seat: int, move: int, is_open: bool) -> str:
        words = {"seat": self.name(seat)}
        for name, shape, value in self._arguments(move):
            unnamed = {Holds.CARD: "a card", Holds.SEAT: "someone"}.get(shape.holds, "something")
            words[name] = self._word(shape, value) if is_open else unnamed
        return sentence_of(self._moves[kind_of(move)].sentence.format_map(words))

    def says(self, seat: int, move: int) -> News:
        self._shown_before, kind = self._shown(), self._moves[kind_of(move)]
        if kind.is_simultaneous:
            text = f"{self._sentence(seat, move, True)[:-1]}, in secret."
            return News(text, owner=seat, public=f"{self.name(seat)} chooses in secret.")
        others = []
        if self.has_secrets:
            others = moves_mistaken_for(self.game, self.state, self.rules, move)
        if any(kind_of(other) != kind_of(move) for other in others):
            return self.secret_move(seat, self._sentence(seat, move, True))
        return self._told(seat, move, bool(others))

    def on_reveal(self, seat: int, move: int) -> None:
        self._heard.append(self._told(seat, move, self._stays_unseen(seat, move)))

    def _stays_unseen(self, seat: int, move: int) -> bool:
        """Whether an onlooker could take this simultaneous move for another."""
        if not self.has_secrets:
            return False
        list_legal(self.state, self.rules, seat, listed := untouched(Moves))
        others = [one for one in listed.items[: listed.count] if one != move]
        played, *tried = (self._after(seat, one) for one in [move, *others[:MOST_ALTERNATIVES]])
        seen = partial(seen_by, self.game, rules=self.rules, seat=NOBODY)
        return any(
            seen(one) == seen(played) and without_chance(one) != without_chance(played)
            for one in tried
        )

    def _after(self, seat: int, move: int) -> Any:
        later = self.game.state.from_buffer_copy(self.state)
        with self.muted(), suppress(InputError):  # a fault is reported when its move is played
            perform(later, self.rules, seat, move)
        return later

    def _told(self, seat: int, move: int, is_secret: bool) -> News:
        news = News(self._sentence(seat, move, True))
        if is_secret or self._moves[kind_of(move)].is_secret or self._keeps_a_card_down(seat, move):
            return replace(news, owner=seat, public=self._sentence(seat, move, False))
        return news

    def _keeps_a_card_down(self, seat: int, move: int) -> bool:
        """Whether it takes a card from a secret pile, and puts it nowhere that all can see."""
        cards = [
            card
            for _, shape, card in self._arguments(move)
            if shape.pile and self._layout.pile_named(shape.pile).shape.seen_by
        ]
        if not cards:
            return False
        later = self._after(seat, move)
        return any(
            self._face_up(later).count(one) <= self._face_up(self.state).count(one) for one in cards
        )

    def _face_up(self, state: Any) -> list[int]:
        cards: list[int] = []
        for leaf in self._layout.leaves:
            if leaf.owner < state.seats and not leaf.shape.seen_by:
                if leaf.shape.holds == Holds.PILE:
                    cards += pile_at(self.rules, state, leaf.offset).cards
                elif leaf.shape.holds == Holds.CARD:
                    cards.append(peek(state, leaf.offset))
        return cards

    def _scene(self, seen: Any) -> Scene:
        return Scene(self, self._layout, self._moves, seen)

    def _shown(self) -> dict[str, Any]:
        """What an onlooker sees at each spot."""
        return self._scene(self.view(NOBODY)).by_spot()

    def marks(self, seat: int, move: int) -> list[str]:
        return [spot for spot, one in self._shown().items() if one != self._shown_before.get(spot)]

    def _spot(self, seat: int, shape: Shape, value: int) -> str:
        if shape.pile:
            leaf = self._layout.pile_named(shape.pile)
            return card_spot(leaf.name, NOBODY if leaf.owner == NOBODY else seat, value)
        if shape.holds == Holds.SEAT:
            return f"seat-{value}"
        return Places(self._layout, self._moves).spot(shape, value)

    def clicks(self, seat: int, move: int) -> Clicks:
        arguments = self._arguments(move)
        spots = [self._spot(seat, shape, value) for _, shape, value in arguments]
        words = [self._word(shape, value) for _, shape, value in arguments]
        kind, rest = self._moves[kind_of(move)], ", ".join(words)
        if len(words) > 1 and kind.sentence.startswith("{seat} "):  # it says how they go together
            rest = self._sentence(seat, move, True)[len(self.name(seat)) :].split(" ", 2)[-1][:-1]
        label = f"{_title(kind)} {rest}".strip()
        return Clicks([spot for spot in spots if spot], capitalised(label))

    def prompt(self, seat: int) -> str:
        next_decision(self.state, self.rules, listed := untouched(Moves))
        ways = []
        for kind, move in {kind_of(one): one for one in listed.items[: listed.count]}.items():
            pieces = [
                self._piece(name, shape)
                for name, shape, value in self._arguments(move)
                if self._spot(seat, shape, value)
            ]
            if pieces:
                ways.append(f"To {_title(self._moves[kind])}, click {', and then '.join(pieces)}.")
        return " ".join(ways) or super().prompt(seat)

    def _piece(self, name: str, shape: Shape) -> str:
        if shape.pile:
            whose = "the" if self._layout.pile_named(shape.pile).owner == NOBODY else "your"
            return f"a card of {whose} {shape.pile.replace('_', ' ')}"
        return (
            "a player's name" if shape.holds == Holds.SEAT else f"a marked {name.replace('_', ' ')}"
        )

    def _is_over(self) -> bool:
        return bool(self.state.is_over)

    def scene(self, seat: int | None, to_move: int | None) -> Document:
        scene = self._scene(self.state if seat is None else self.view(seat)).whole(seat, to_move)
        return scene | super().scene(seat, to_move)


def _title(move: DeclaredMove) -> str:
    return move.name.replace("_", " ")

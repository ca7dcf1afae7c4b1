"""What a position says of each Dinobot's card and discards, kept true as moves are played."""

from policies.dinobot.file import note_model
from policies.dinobot.lines import items_of
from policies.dinobot.spec import spec_of
from sim.files import Document
from sim.game import Game
from sim.position import Position
from sim.schema import validate

KEY = "dinobot"


class Notes:
    def __init__(self, game: Game, document: Document, source: str) -> None:
        """Takes the notes out of the document, since the game knows nothing of them."""
        self._game = game
        self._notes: dict[int, Document] = {}
        players = document.get("players")
        if not isinstance(players, list):
            return
        document["players"] = players = [
            dict(one) if isinstance(one, dict) else one for one in players
        ]
        for seat, player in enumerate(players):
            if isinstance(player, dict) and (note := player.pop(KEY, None)) is not None:
                model = note_model(spec_of(game))
                self._notes[seat] = validate(
                    model, note, f"{source}: players.{seat}.{KEY}"
                ).model_dump()

    def of(self, seat: int) -> Document:
        """A seat's note, which its policy may read and write."""
        return self._notes.setdefault(seat, {})

    def set(self, seat: int, note: Document) -> None:
        self._notes[seat] = note

    def follow(self, position: Position, move: str) -> None:
        """Play a move, and strike the action that it carries out, with any skipped before it."""
        note, view, length = self.of(position.to_move), position.view(), position.length
        code = position.code_of(move)
        position.play_code(code)
        if note.get("actions"):
            spec = spec_of(self._game)
            action = spec.action_of(view, position.rules, code)
            words = [one.word for one in items_of(note["actions"])]
            if action >= 0 and (word := spec.action_words()[action]) in words:
                note["actions"] = note["actions"][words.index(word) + 1 :]
        if position.length != length:
            for stale in filter(None, self._notes.values()):
                stale["actions"] = None  # it has a new card to draw

    def written_into(self, document: Document) -> Document:
        for seat, note in self._notes.items():
            if note:
                told = {key: one for key, one in note.items() if one or key in ("arrow", "actions")}
                document["players"][seat][KEY] = told
        return document

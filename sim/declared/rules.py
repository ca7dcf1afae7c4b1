"""A declared game's rules as a file, as a model that checks one, and as a record."""

import ctypes
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_type_hints

from pydantic import AfterValidator, Field, create_model
from pydantic.fields import FieldInfo

from sim.declared.cards import Cards, CardSource
from sim.declared.fields import Holds, Shape, refuse_untyped, shape_of
from sim.declared.layout import record_like
from sim.declared.piles import MAX_KINDS
from sim.errors import InputError, located, normal
from sim.files import Document
from sim.jit import Array, Int32
from sim.options import printable, toml_text
from sim.schema import Section, one_of

RESERVED = ("format", "game", "tables", "card_count")


class Rules:
    """The base of a game's rules, and itself the rules of a game without numbers to change."""

    if TYPE_CHECKING:
        card_count: int  # of the kinds of card, which are numbered from 0


def file_type(shape: Shape) -> Any:
    """How a file holds a number, a flag, a word or a row of them."""
    if shape.item:
        length = len(shape.places(0))
        item = file_type(shape.item)
        return Annotated[list[item], Field(min_length=length, max_length=length)]  # type: ignore[valid-type]
    if shape.words:
        return Annotated[str, one_of(shape.words, "word")]
    if shape.holds == Holds.FLAG:
        return Annotated[bool, Field(strict=True)]
    return Annotated[int, Field(strict=True, ge=shape.low, le=shape.high)]


def _as_number(shape: Shape, value: Any) -> int:
    return shape.words.index(value) if shape.words else int(value)


def _spelled(shape: Shape, value: Any) -> Any:
    if shape.item:
        return [_spelled(shape.item, one) for one in value]
    return shape.words[value] if shape.words and isinstance(value, int) else value


class DeclaredRules:
    """Read from a class whose fields have the standard values."""

    def __init__(self, source: type, most_cards: int) -> None:
        self.source, self.cards = source, None
        self.shapes: dict[str, Shape] = {}
        self.standard: Document = {}
        self._fields: dict[str, Any] = {}
        self._comments: dict[str, str] = {}
        hints = get_type_hints(source, include_extras=True)
        for name, hint in hints.items():
            with located(f"{source.__name__}.{name}"):
                given = getattr(source, name, None)
                if name == "cards" or isinstance(given, CardSource):
                    if name != "cards" or not isinstance(given, CardSource):
                        raise InputError("write `cards: kit.Array[...] = kit.cards(...)`")
                    self.cards = Cards((*get_args(hint), Any)[0], given, most_cards)
                else:
                    self._add(name, shape_of(hint), given)
        refuse_untyped(source, hints)

    def _add(self, name: str, shape: Shape, given: Any) -> None:
        if name in RESERVED:
            raise InputError("the lab uses that name itself")
        if name != normal(name):
            raise InputError("write it in lower case, as files spell it")
        if (shape.item or shape).holds > Holds.WORD or shape.is_per_seat:
            raise InputError("a rule is an int, a bool, a Code, or a row of one of these")
        field = given if isinstance(given, FieldInfo) else Field(given)
        if field.is_required() or field.default is None:
            raise InputError("it needs its standard value")
        self.shapes[name], self.standard[name] = shape, _spelled(shape, field.default)
        limited = Annotated[file_type(shape), *field.metadata] if field.metadata else None
        self._fields[name] = (limited or file_type(shape), self.standard[name])
        self._comments[name] = printable(field.description or "")

    def model(self) -> Any:
        fields = dict(self._fields)
        if cards := self.cards:
            types = {name: file_type(shape) for name, shape in cards.columns.items()}
            types |= dict.fromkeys(cards.texts, str)
            columns: Any = {
                name: (one, cards.defaults.get(name, ...)) for name, one in types.items()
            }
            card = create_model("Card", __base__=Section, **columns)
            fields["cards"] = (Annotated[dict[str, card], AfterValidator(cards.check)], ...)  # type: ignore[valid-type]
        return create_model("RulesFile", __base__=Section, **fields)

    def text(self) -> str:
        lines = []
        for name, value in self.standard.items():
            comment = f"  # {self._comments[name]}" if self._comments[name] else ""
            lines.append(f"{name} = {toml_text(value)}{comment}")
        if self.cards:
            lines += ["", "[cards]"]
            for name, card in self.cards.standard().items():
                lines.append(f"{toml_text(name)} = {toml_text(self.cards.defaults | card)}")
        return "\n".join([*lines, ""])

    def record_class(self, module: str, tables: Any) -> Any:
        fields: dict[str, Any] = {
            name: ctypes.c_int32 * shape.places(0).stop if shape.item else Int32
            for name, shape in self.shapes.items()
        }
        columns = dict.fromkeys(
            [*(self.cards.columns if self.cards else ()), "copies", "back"], Int32
        )
        card = record_like(self.cards.face if self.cards else None, "Card", module, columns)
        kinds = MAX_KINDS if self.cards else 1
        fields |= {"card_count": Int32, "cards": Annotated[Array[card], kinds], "tables": tables}  # type: ignore[valid-type]
        return record_like(self.source, "Rules", module, fields)

    def fill(self, rules: Any, file: Section) -> None:
        """Write a checked file into a record. Python code finds the cards' texts on it too."""
        document = file.model_dump()
        for name, shape in self.shapes.items():
            if shape.item:
                for place, value in zip(shape.places(0), document[name], strict=True):
                    getattr(rules, name)[place] = _as_number(shape.item, value)
            else:
                setattr(rules, name, _as_number(shape, document[name]))
        table = document.get("cards", {})
        rules.card_count = len(table)
        vars(rules).update(card_names=list(table), card_table=list(table.values()))
        for card, given in zip(rules.cards, table.values(), strict=False):
            for name, shape in self.cards.columns.items() if self.cards else ():
                setattr(card, name, _as_number(shape, given[name]))

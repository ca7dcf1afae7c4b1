"""Dinobot's policy file: checking it, and turning it into the sheet that the kernel reads."""

from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from policies.dinobot.records import (
    MAX_CARD_ACTIONS,
    MAX_CARDS,
    NO_ARROW,
    SPECIAL_ACTION,
    ActionCard,
    Sheet,
)
from policies.dinobot.repertoire import Repertoire
from sim.errors import InputError, known
from sim.files import Document
from sim.jit import fill
from sim.schema import Section, as_text, one_of


def _action_field(repertoire: Repertoire) -> Any:
    def spelled(given: Any) -> str:
        return known(as_text(given), repertoire.actions.words(), "action").replace("_", " ")

    return list[Annotated[str, BeforeValidator(spelled)]]


def _without_repeats(criteria: list[str]) -> list[str]:
    for criterion in criteria:
        if criteria.count(criterion) > 1:
            raise InputError(f"'{criterion}' stands twice")
    return criteria


@cache
def settings_model(repertoire: Repertoire) -> type[Section]:
    special = repertoire.action_words()[SPECIAL_ACTION]

    def special_stands_alone(actions: list[str]) -> list[str]:
        if special in actions and len(actions) > 1:
            raise InputError(f"'{special}' must be the only action on its card")
        return actions

    def has_an_ordinary_card(deck: list[Any]) -> list[Any]:
        if all(card.actions == [special] for card in deck):
            raise InputError(f"it needs at least one card other than '{special}'")
        return deck

    actions: Any = Annotated[
        _action_field(repertoire),
        Field(min_length=1, max_length=MAX_CARD_ACTIONS),
        AfterValidator(special_stands_alone),
    ]
    arrow: Any = Annotated[str, one_of(repertoire.arrows.words(), "arrow")]
    card: Any = _section("Card", {"arrow": arrow, "actions": actions})
    lists: dict[str, Any] = {
        name: Annotated[
            list[Annotated[str, one_of(repertoire.criteria_for(name), "criterion")]],
            Field(max_length=len(repertoire.criteria_for(name))),
            AfterValidator(_without_repeats),
        ]
        for name in repertoire.lists.words()
    }
    fields: dict[str, Any] = {
        switch: Annotated[str, one_of(repertoire.choices_for(switch), "choice")]
        for switch in repertoire.switches.words()
    }
    fields["deck"] = Annotated[
        list[card], Field(max_length=MAX_CARDS), AfterValidator(has_an_ordinary_card)
    ]
    fields["lists"] = _section("Lists", lists)
    return _section("DinobotSettings", fields)


def _section(name: str, required: dict[str, Any]) -> type[Section]:
    fields: dict[str, Any] = {key: (kind, ...) for key, kind in required.items()}
    return create_model(name, __base__=Section, **fields)


@cache
def note_model(repertoire: Repertoire) -> type[Section]:
    """What a position may say of Dinobot's current card."""
    arrow = Annotated[str, one_of(repertoire.arrows.words(), "arrow")]
    actions = Annotated[_action_field(repertoire), Field(max_length=MAX_CARD_ACTIONS)]  # type: ignore[valid-type]
    fields: dict[str, Any] = {"arrow": (arrow | None, None), "actions": (actions | None, None)}
    return create_model("DinobotNote", __base__=Section, **fields)


def build_card(repertoire: Repertoire, arrow: str | None, actions: list[str]) -> ActionCard:
    card = ActionCard(arrow=repertoire.arrows.named(arrow) if arrow else NO_ARROW)
    card.count = fill(card.actions, map(repertoire.action_words().index, actions))
    return card


def build_sheet(repertoire: Repertoire, settings: Document) -> Sheet:
    sheet = Sheet()
    cards = [build_card(repertoire, **card) for card in settings["deck"]]
    sheet.deck_size = fill(sheet.deck, cards)
    for card in cards:
        for action in card.actions[: card.count]:
            sheet.actions_in_deck |= 1 << action
    for which in repertoire.lists:
        criteria = map(repertoire.criteria.named, settings["lists"][which.word])
        sheet.lists[which].count = fill(sheet.lists[which].criteria, criteria)
    for switch in repertoire.switches:
        sheet.switches[switch] = repertoire.choices_for(switch.word).index(settings[switch.word])
    return sheet

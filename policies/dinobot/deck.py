"""The action deck. A card is drawn at random from those not yet discarded."""

from typing import Any

from policies.dinobot.records import NO_ACTION, SPECIAL_ACTION, Memory, Note, note
from sim.jit import copy, kernel
from sim.rng import random_member


@kernel
def draw_card(context: Any) -> None:
    memory, whole_deck = context.memory, (1 << context.params.deck_size) - 1
    if memory.discarded == whole_deck:
        reshuffle(memory)
    drawn = random_member(context.stream, whole_deck & ~memory.discarded)
    memory.discarded |= 1 << drawn
    copy(memory.card, context.params.deck[drawn])
    memory.next_action = 0
    note(context, Note.DREW, drawn, 0)


@kernel
def reshuffle(memory: Memory) -> None:
    memory.discarded = 0
    memory.must_reshuffle = False


@kernel
def is_special(memory: Memory) -> bool:
    return memory.card.count > 0 and memory.card.actions[0] == SPECIAL_ACTION


@kernel
def take_action(memory: Memory) -> int:
    """The card's next action, or `NO_ACTION` at its end."""
    if memory.next_action == memory.card.count:
        return NO_ACTION
    memory.next_action += 1
    return memory.card.actions[memory.next_action - 1]

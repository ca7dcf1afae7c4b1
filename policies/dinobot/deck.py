"""The action deck. A card is drawn at random from those not yet discarded."""

from typing import Any

from policies.dinobot.conditions import check, holds
from policies.dinobot.records import NO_ACTION, SPECIAL_ACTION, Memory, Note, note
from sim.jit import copy, kernel, only, outlined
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
def is_allowed(view: Any, context: Any, place: int) -> bool:
    """Whether the condition of this action of its card holds."""
    card = context.memory.card
    return card.conditions[place].count == 0 or check(
        view, context, card.conditions[place], Note.ACTION_BARRED, card.actions[place], 0
    )


@kernel
def take_action(view: Any, context: Any) -> int:
    """The card's next action whose condition holds, or `NO_ACTION` at its end."""
    memory = context.memory
    while memory.next_action < memory.card.count:
        memory.next_action += 1
        context.scratch.actions_read += 1
        if is_allowed(view, context, memory.next_action - 1):
            return int(memory.card.actions[memory.next_action - 1])
    return NO_ACTION


@kernel
def do_action(context: Any, action: int) -> None:
    context.scratch.done[action] += 1
    note(context, Note.DOES, action, 0)


@outlined
def actions_allowed(view: Any, context: Any) -> int:
    """The set of those anywhere in its deck whose condition holds now."""
    allowed = 0
    for number in range(context.params.deck_size):
        card = context.params.deck[number]
        for place in range(card.count):
            if holds(view, context, card.conditions[place]):
                allowed |= only(card.actions[place])
    return allowed

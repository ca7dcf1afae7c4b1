"""Habitat, a drafting game. All pick a card at once, and pass the rest of their hands to the left.
When the hands are empty, new ones are dealt. The cards, and what each scores, are in drafting.csv.

dinolab balance examples/drafting.py
dinolab balance examples/drafting.py --set cards.oak.points=12
"""

from dinolab import kit


class Biome(kit.Code):
    FOREST = 0
    MARSH = 1
    MEADOW = 2


class Species:
    """The columns of the spreadsheet. One with a value here may be left empty there."""

    biome: Biome
    points: int = 0
    per_own_biome: int = 0  # points for each other card of its biome that its owner has
    per_rival_biome: int = 0  # and for each that the player to the left has
    set_size: int = 0
    set_points: int = 0  # for each set of so many copies
    text: str


class Rules(kit.Rules):
    hand_size: int = kit.whole(1, 12, 6)
    deals: int = kit.whole(1, 4, 2, "each of which is one round")
    cards: kit.Array[Species] = kit.cards("drafting.csv")


class State(kit.State):
    deck: kit.Deck
    hand: kit.PerSeat[kit.Private[kit.Pile]]
    habitat: kit.PerSeat[kit.Pile]


GAME = kit.DeclaredGame("Drafting", State, Rules, seats=range(2, 6))
passed = GAME.event("hands_passed", "The hands go to the left")


@GAME.set_up
def deal(state: State, rules: Rules) -> None:
    """A small deck makes for smaller hands, and an empty one ends the game."""
    size = min(rules.hand_size, state.deck.count // state.seats)
    state.is_over = state.round > rules.deals or size == 0
    if not state.is_over:
        for seat in range(state.seats):
            state.deck.deal(state.hand[seat], size)


@GAME.move("{seat} picks {card}", simultaneous=True)
def pick(state: State, rules: Rules, seat: int, card: kit.InHand) -> None:
    state.habitat[seat].add(state.hand[seat].remove(card))


@GAME.after_choices
def pass_or_deal(state: State, rules: Rules) -> None:
    if state.hand[0].count > 0:
        passed(state)
        for seat in range(1, state.seats):
            state.hand[0].swap(state.hand[seat])
    else:
        state.round += 1
        deal(state, rules)


def cards_of(habitat: kit.Pile, rules: Rules, biome: Biome) -> int:
    count = 0
    for card in habitat.cards:
        if rules.cards[card].biome == biome:
            count += 1
    return count


@GAME.score
def points(state: State, rules: Rules, seat: int) -> int:
    own, rivals = state.habitat[seat], state.habitat[state.after(seat)]
    total = 0
    for card in range(rules.card_count):
        species, copies = rules.cards[card], own.copies(card)
        if copies:
            others = cards_of(own, rules, species.biome) - 1
            theirs = cards_of(rivals, rules, species.biome)
            each = species.per_own_biome * others + species.per_rival_biome * theirs
            total += copies * (species.points + each)
            if species.set_size:
                total += species.set_points * (copies // species.set_size)
    return total

"""A game with a field and an argument of each kind."""

from typing import Annotated

from dinolab import kit

Stall = Annotated[int, kit.between(0, 3, across=2)]
Coins = Annotated[int, kit.between(0, 2)]


class Phase(kit.Code):
    TRADE = 0
    BID = 1
    VOW = 2


class Ware:
    price: int
    is_rare: bool = False
    back: int = 0


class Rules(kit.Rules):
    rounds: int = 2
    prizes: Annotated[kit.Array[int], 3] = (1, 2, 4)
    first_phase: Phase = Phase.TRADE
    has_omens: bool = kit.switch(True, "whether the omen counts")
    cards: kit.Array[Ware] = kit.cards(
        {
            "Salt": {"price": 1, "copies": 8},
            "Tea": {"price": 2, "copies": 8},
            "Silk": {"price": 3, "copies": 4, "is_rare": True},
            "Idol": {"price": 9, "copies": 2, "back": 1},
        }
    )


class Player:
    coins: Annotated[int, kit.seat_option("purse", 9, tried=[3])]
    vowed: kit.Private[bool]
    ally: kit.Private[kit.Seat]
    hand: kit.Private[kit.Pile]

    def wealth(self) -> int:
        return self.coins + self.hand.count


class Booth:
    keeper: kit.Seat
    rent: int = 1


class State(kit.State):
    phase: Phase
    omen: kit.Hidden[kit.Die]
    deck: kit.Deck
    relics: Annotated[kit.Pile, kit.deck_of(1)]
    market: kit.Pile
    stalls: Annotated[kit.Array[Booth], kit.between(0, 3, across=2)]
    prize: int
    players: kit.PerSeat[Player]


GAME = kit.DeclaredGame("Bazaar", State, Rules, seats=range(2, 4), most_cards=24)
found = GAME.event("find", "{seat} finds {card}", secret=True)
idol = GAME.card("Idol")


@GAME.set_up
def deal(state, rules):
    state.omen, state.phase = state.roll(6), rules.first_phase
    for seat in range(state.seats):
        state.deck.deal(state.players[seat].hand, 2)
        state.players[seat].ally = state.roll(state.seats) - 1
    state.deck.deal(state.market, 2)
    state.prize = idol(rules)


def end_trade(state, seat):
    found(state, seat, state.deck.top())
    state.deck.deal(state.players[seat].hand, 1)
    state.end_turn()
    if state.turn == 0:
        state.phase = Phase.BID


@GAME.move(
    "{seat} gives {card} to {rival}", when=lambda state, r, s, c, _: state.phase == Phase.TRADE
)
def give(state, rules, seat, card: kit.InHand, rival: kit.OtherSeat):
    state.players[rival].hand.add(state.players[seat].hand.remove(card))
    end_trade(state, seat)


def may_buy(state, rules, seat, card, stall, coins):
    return state.phase == Phase.TRADE and coins == 1 and state.stalls[stall].keeper == kit.NOBODY


@GAME.move("{seat} buys {card} for stall {stall}, at {coins}", when=may_buy)
def buy(
    state, rules, seat, card: Annotated[int, kit.in_pile("market")], stall: Stall, coins: Coins
):
    state.players[seat].coins += rules.cards[state.market.remove(card)].price - coins
    state.stalls[stall].keeper = seat
    end_trade(state, seat)


@GAME.move(
    "{seat} bids {coins}",
    when=lambda state, rules, seat, coins: state.phase == Phase.BID and seat != 2,
    simultaneous=True,
)
def bid(state, rules, seat, coins: Coins) -> None:
    state.players[seat].coins += rules.prizes[coins]


@GAME.after_choices
def begin_the_vows(state, rules):
    state.phase = Phase.VOW


@GAME.move(
    "{seat} names {card}",
    when=lambda state, rules, seat, card: state.phase == Phase.BID and card == 9,
)
def name(state, rules, seat, card: kit.Card):
    pass


@GAME.move("{seat} vows {word}", when=lambda state, rules, seat, word: state.phase == Phase.VOW)
def vow(state, rules, seat, word: bool):
    state.players[seat].vowed = word
    state.turn = state.after(seat)
    if state.turn == 0:
        state.phase = Phase.TRADE
        state.is_over = state.round > rules.rounds


@GAME.score
def wealth(state, rules, seat):
    player = state.players[seat]
    return player.wealth() + (state.omen if player.vowed and rules.has_omens else 0)

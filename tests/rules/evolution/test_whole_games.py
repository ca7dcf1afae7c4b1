"""What holds at every step of whole games."""

import random
from collections import Counter

import pytest

from policies.loading import load_policy
from sim.evolution.cards import FACE_DOWN, NO_CARD
from sim.evolution.defences import can_attack
from sim.evolution.fast.defences import open_to_attack
from sim.evolution.state import State
from sim.evolution.traits import Trait
from sim.evolution.view import View
from sim.game import glance, imagine
from sim.position import Position
from sim.rng import Stream
from tests.support.evolution import feeding, playing, species
from tests.support.table import new_game, random_walk, role_of

SWITCHES = [{}, {"simultaneous": True, "late_reshuffle": "next_round"}]


def listed(pile):
    return list(pile.cards[: pile.count])


def cards_in(state):
    cards = listed(state.deck) + listed(state.discards) + listed(state.set_aside)
    for player in state.players[: state.seats]:
        cards += listed(player.hand) + [player.food_card] * (player.food_card != NO_CARD)
        for one in player.row.species[: player.row.count]:
            cards += one.cards[: one.card_count]
    return Counter(cards)


@pytest.mark.parametrize("rules", SWITCHES)
@pytest.mark.parametrize("players", range(2, 7))
def test_cards_and_limits_hold_and_the_game_ends(players, rules):
    for seed in range(4):
        for position in random_walk(new_game("evolution", players, seed, rules), seed):
            state = position.state
            assert cards_in(state) == Counter(listed(position.rules.deck))
            assert cards_in(state).total() == 129
            assert len(set(position.moves)) == len(position.moves)
            assert state.lake >= 0
            for player in state.players[:players]:
                assert player.row.count <= 10
                for one in player.row.species[: player.row.count]:
                    assert 1 <= one.size <= 6
                    assert 0 <= one.food <= one.population <= 6
                    assert one.population >= 1
                    assert 0 <= one.fat <= one.size
                    assert one.traits.bit_count() == one.card_count <= (2 if players == 2 else 3)
        assert state.last_round


def facts(view):
    view.hand.cards[view.hand.count :] = [0] * (len(view.hand.cards) - view.hand.count)
    return bytes(view)


@pytest.mark.parametrize("rules", SWITCHES)
def test_an_imagined_game_looks_the_same_and_has_every_card(rules):
    game = new_game("evolution", 4, 5, rules)
    for step, position in enumerate(random_walk(game, 5)):
        if step % 3 == 0 and not position.is_over:
            state = State()
            imagine(position.view(), position.rules, Stream(step), state)
            assert cards_in(state) == cards_in(position.state)
            imagined = Position(position.rulebook, state)
            assert imagined.moves == position.moves
            assert facts(imagined.view()) == facts(position.view())


def with_hidden_cards_shuffled(position, chooser):
    """The deck, the discards, and the others' hands, food cards and bags are hidden."""
    state = State.from_buffer_copy(position.state)
    others = [state.players[seat] for seat in range(state.seats) if seat != position.to_move]
    piles = [state.deck, state.discards, state.set_aside, *(player.hand for player in others)]
    laid = [player for player in others if player.food_card != NO_CARD]
    cards = [card for pile in piles for card in listed(pile)] + [one.food_card for one in laid]
    chooser.shuffle(cards)
    for pile in piles:
        pile.cards[: pile.count] = sorted(cards.pop() for _ in range(pile.count))
    for player in laid:
        player.food_card = cards.pop()
    for player in others:
        player.bag = chooser.randrange(50)
    state.stream.position = chooser.getrandbits(63)
    return Position(position.rulebook, state)


@pytest.mark.parametrize(
    "name", ["random", "greedy", "dinobot", "expert", "search:budget=2,horizon=1"]
)
def test_changing_hidden_cards_never_changes_a_choice(name):
    game, chooser = new_game("evolution", 3, 9), random.Random(9)
    instance = load_policy(game.game, name).start(game.rulebook, compiled=False)
    for step, position in enumerate(random_walk(game, 9)):
        if len(position.codes) > 1 and step % (15 if name.startswith("search") else 2) == 0:
            other = with_hidden_cards_shuffled(position, chooser)
            assert bytes(other.view()) == bytes(position.view())
            assert instance.ask(other.view(), other.codes, 1) == instance.ask(
                position.view(), position.codes, 1
            )


@pytest.mark.parametrize("dealt", [3, 18])
def test_no_stranger_lies_beyond_the_end_of_a_hand(dealt):
    known = [{NO_CARD} for _ in range(4)]
    for position in random_walk(new_game("evolution", 4, 2, {"deal.cards": dealt}), 2):
        for seat in range(4):
            hand = position.state.players[seat].hand
            known[seat] |= set(listed(hand))
            assert set(hand.cards) <= known[seat]


def test_another_players_new_trait_shows_only_as_a_card():
    views = [
        playing([species()], f"{trait}:3").play(f"trait 0 {trait}").position.view()
        for trait in ("climbing", "burrowing")
    ]
    seen = views[0].rows[0].species[0]
    assert (seen.cards[0], seen.traits) == (FACE_DOWN, 0)
    assert bytes(views[0].rows) == bytes(views[1].rows)


def test_in_simultaneous_play_nobody_sees_what_the_others_did():
    def view_after(*moves):
        game = playing([species()], "ambush:0 ambush:1", rules={"simultaneous": True})
        return bytes(game.play(*moves, "done").position.view())

    assert view_after("speciate left ambush") == view_after("trait 0 ambush") == view_after()


def test_a_gift_turns_the_first_card_of_every_deal_into_its_trait():
    role = role_of("evolution", "random:gift=blank,second_gift=blank")
    hands = [
        one["hand"] for one in new_game("evolution", 3, 0, roles=[0, role, 0]).document()["players"]
    ]
    assert [sum(card.startswith("blank") for card in hand) for hand in hands] == [0, 2, 0]


@pytest.mark.parametrize("rules", [*SWITCHES, {"deal.cards": 18, "species.max_in_row": 12}])
def test_a_glance_gives_what_a_look_does(rules):
    views = [View() for _ in range(3)]
    for position in random_walk(new_game("evolution", 3, 2, rules), 2):
        state, seat = position.state, position.to_move
        assert facts(glance(state, position.rules, seat, views[seat])) == facts(position.view())


def test_a_whole_row_is_judged_as_each_of_its_species_is():
    outcomes, chooser = Counter(), random.Random(3)
    traits = [trait.word for trait in Trait if trait != Trait.BLANK]

    def anything():
        population = chooser.randint(1, 3)
        numbers = {"size": chooser.randint(1, 6), "food": chooser.randint(0, population)}
        return species(" ".join(chooser.sample(traits, 3)), population=population, **numbers)

    for _ in range(100):
        position = feeding([anything()], [anything() for _ in range(4)]).position
        state, rules = position.state, position.rules
        attacker, row = state.players[0].row.species[0], state.players[1].row
        one_by_one = [can_attack(attacker, row, place, rules, 0) for place in range(row.count)]
        at_once = open_to_attack(attacker, row, rules, 0).tolist()
        assert at_once == one_by_one + [False] * (len(at_once) - row.count)
        outcomes.update(one_by_one)
    assert min(outcomes[True], outcomes[False]) > 20

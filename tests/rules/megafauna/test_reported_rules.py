"""What players' reports of the box add to v1. Each is data, so each is switched on here alone."""

import pytest

from tests.support.megafauna import acting, event, player, species, table

PLANT = player(species("siberia.c"))
TWO_SIDED = {"mutations.cards.6": {"second": {"cubes": ["white"], "emotion": "blue"}}}


def animal(own, *others, **fields):
    return acting(PLANT, player(own), *others, to_move=1, first=1, **fields)


pytestmark = pytest.mark.v1


def test_a_card_is_promoted_by_either_of_its_sides():
    def promoted(move):
        game = animal(species("c", derived=["red:red"]), rules=TWO_SIDED)
        assert len(game.offered("promote")) == 2
        after = game.play(move).species(1)
        return after["basal"]["red"], after["basal"]["white"], after["half_emotions"]

    assert promoted("promote archetype red:red") == (1, 0, ["red"])
    assert promoted("promote archetype red:red as red>white:blue") == (0, 1, ["blue"])


@pytest.mark.parametrize(
    ("temperate", "hot", "latitude"), [(41, 42, 5), (0, 42, 2), (0, 1, 1)], ids=str
)
def test_a_second_event_comes_from_the_climates_deck(temperate, hot, latitude):
    seconds = {"cold": "south 2", "temperate": "north", "hot": "north 2"}
    cards = [{"first": 0, "icons": [], "calls_second": True}] * 13
    cards += [{"climate": key, "icons": [f"drift siberia {way}"]} for key, way in seconds.items()]
    rules = {"events.cards": cards, "climate.temperate": temperate, "climate.hot": hot}
    game = table("event", player(species("c")), rules=rules, event={"card": 0})
    assert game["cratons"]["siberia"]["latitude"] == latitude


def test_a_drift_of_two_stops_at_the_pole():
    game = event(["drift siberia north 2", "drift siberia north 2", "drift laurentia south 2"])
    assert [game["cratons"][one]["latitude"] for one in ("siberia", "laurentia")] == [1, 5]


@pytest.mark.parametrize(("tools", "score"), [(2, 3), (1, 2)])
def test_a_purple_emotion_brings_a_tool_only_while_one_is_left(tools, score):
    holder = player(species("laurentia.c", emotions={"purple": 1}))
    own = species("c", derived=["red:purple"], half_emotions=["purple"])
    game = animal(own, holder, rules={"pieces.tools": tools})
    assert game.play("promote archetype red:purple").scores[1] == score


@pytest.mark.parametrize(("hot", "actions"), [(42, 2), (1, 3)])
def test_the_plant_has_two_actions_and_one_more_while_it_is_hot(hot, actions):
    rules = {"atmosphere.plant_actions": [2, 2], "climate.hot_plant_actions": 1}
    rules |= {"climate.temperate": 0, "climate.hot": hot}
    assert table("event", player(species("c")), turn=1, rules=rules)["actions_left"] == actions

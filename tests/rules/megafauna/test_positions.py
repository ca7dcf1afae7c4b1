import re

import pytest

from sim.errors import InputError
from tests.support.megafauna import player, species, table

PLAIN = player(species("c"))
ALL_JOINED = {
    name: {"latitude": 3, "joined_east": True}
    for name in ("laurentia", "baltica", "siberia", "gondwana")
}


@pytest.mark.parametrize(
    ("phase", "own", "fields", "message"),
    [
        ("actions", player(species(hunting="n")), {}, "has no prey"),
        ("actions", player(species("c", hunting="laurentia.c")), {}, "without a red organ"),
        ("actions", player(species("on")), {}, "cannot live on baltica.on"),
        ("actions", player(species("laurentia.c")), {}, "already has a herbivore"),
        ("actions", player(species("baltika.c")), {}, "nearest is 'baltica.c'"),
        ("actions", player(species("c", newborns=7)), {}, "only 7 creeples"),
        ("actions", player(flyer=species("c", size=4)), {}, "limit of 3"),
        ("actions", player(species("c", size=2), automa=True), {}, "always size 6"),
        ("actions", player(species("c", derived=["red:red"]), automa=True), {}, "no derived"),
        ("actions", player(species("c", half_emotions=["red", "red"])), {}, "two halves"),
        ("actions", player(species("c", derived=["red:flyer"] * 2)), {}, "that many red:flyer"),
        ("actions", PLAIN, {"cratons": {"baltica": {"joined_east": True}}}, "share a latitude"),
        ("actions", PLAIN, {"cratons": {"baltica": {"latitude": 7}}}, "from 1 to 6"),
        ("actions", PLAIN, {"cratons": ALL_JOINED}, "at most three seams"),
        ("actions", PLAIN, {"disks": {"on": "white"}}, "may not lie there"),
        ("actions", PLAIN, {"reservoirs": {"oxygen": 11}}, "15 green disks"),
        ("actions", PLAIN, {"reservoirs": {"atmosphere": 3}}, "must be 20"),
        ("actions", PLAIN, {"rows": {"red_yellow": ["blue:blue"]}}, "the other row"),
        ("actions", PLAIN, {"rows": {"red_yellow": ["red:red"] * 6}}, "has 5 places"),
        ("actions", PLAIN, {"events_drawn": [20]}, "no event card 20"),
        ("actions", PLAIN, {"medea": 2}, "medea must be below 2"),
        ("actions", PLAIN, {"placing": "flyer"}, "cannot be bringing"),
        ("event", PLAIN, {"actions_left": 2}, "no meaning in the phase"),
        ("event", PLAIN, {"event": {"card": 4, "icon": 3}}, "has 3 icons"),
        ("event", PLAIN, {"event": {"card": 0, "colliding": True}}, "needs a collide icon"),
        ("dispersal", PLAIN, {"placing": "flyer"}, "has no flyer"),
        ("dispersal", PLAIN, {"placing": "archetype"}, "needs a newborn"),
    ],
)
@pytest.mark.v1
def test_an_impossible_position_is_refused_with_its_cause(phase, own, fields, message):
    with pytest.raises(InputError, match=re.escape(message)):
        table(phase, own, **fields)


def test_a_position_adds_no_levels_bonus():
    game = table("actions", player(species("c"), automa=True))
    assert (game.scores[0], sum(game.species(0)["basal"].values())) == (1, 0)

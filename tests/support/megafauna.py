"""Seat 0 is the plant. A bare hex name is on baltica, and by default no raft can leave it."""

from tests.support.table import Seating, advice

APART = {"baltica": {"latitude": 6}, "gondwana": {"latitude": 6}}


def hexes(names):
    return [name if "." in name else f"baltica.{name}" for name in names.split()]


def species(grazing="", hunting="", fallen="", **fields):
    colours = {
        key: fields.pop(key) for key in ("red", "yellow", "green", "blue", "white") if key in fields
    }
    places = {
        "herbivores": hexes(grazing),
        "carnivores": hexes(hunting),
        "endangered": hexes(fallen),
    }
    return {**places, "basal": colours, **fields}


def player(archetype=None, *, automa=False, fossils=0, **others):
    shapes = ({"archetype": archetype} if archetype else {}) | others
    return {"automa": automa, "fossils": fossils, "species": shapes}


def dinobot(archetype=None, *, arrow=None, actions=(), **others):
    card = {"arrow": arrow, "actions": None if actions is None else list(actions)}
    return player(archetype, automa=True, **others) | {"dinobot": card}


FAR_AWAY = player(species("laurentia.c"))


def position(phase, *players, disks=None, **fields):
    fields = {"turn": 4, "phase": phase, "cratons": APART, **fields}
    if disks is not None:
        fields["disks"] = dict(zip(hexes(" ".join(disks)), disks.values(), strict=True))
    return {**fields, "players": [*players, *[FAR_AWAY] * (len(players) < 2)]}


class MegafaunaTable(Seating):
    def species(self, seat, shape="archetype"):
        return self.player(seat)["species"].get(shape)

    def places(self, role="herbivore"):
        names = [move.split()[1] for move in self.offered("place") if move.endswith(role)]
        return {name.removeprefix("baltica.") for name in names}


def table(phase, *players, rules=None, seed=0, **fields):
    return MegafaunaTable("megafauna", position(phase, *players, **fields), rules, seed)


def acting(*players, actions_left=4, **fields):
    return table("actions", *players, actions_left=actions_left, **fields)


def placing(*players, shape="archetype", **fields):
    """The seat to move has two newborns, so that it is still to move after placing one."""
    players = list(players)
    seat = fields.get("to_move", 0)
    shapes = players[seat]["species"]
    players[seat] = players[seat] | {"species": shapes | {shape: {"newborns": 2, **shapes[shape]}}}
    return table("dispersal", *players, placing=shape, **fields)


def event_rules(icons, rules=None):
    return {"events.cards.0.icons": [icons] if isinstance(icons, str) else icons, **(rules or {})}


def event(icons, *players, rules=None, **fields):
    players = players or [player(species("c"))]
    return table("event", *players, rules=event_rules(icons, rules), event={"card": 0}, **fields)


def asked(phase, *players, policy="dinobot", rules=None, seed=0, **fields):
    return advice("megafauna", position(phase, *players, **fields), policy, set=rules, seed=seed)

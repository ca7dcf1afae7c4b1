from tests.support.table import Seating


def species(traits="", **numbers):
    return {"traits": traits.split(), **numbers}


def carnivore(traits="", size=3, **numbers):
    return species(f"carnivore {traits}", size=size, **numbers)


def player(row):
    return row if isinstance(row, dict) else {"species": row}


class EvolutionTable(Seating):
    def row(self, seat):
        return self.player(seat)["species"]

    def each(self, seat, key):
        return [one[key] for one in self.row(seat)]

    def bag(self, seat):
        return self.player(seat)["bag"]

    def hand(self, seat):
        return self.player(seat)["hand"]


def table(phase, *rows, rules=None, seed=0, **fields):
    position = {"phase": phase, "players": [player(row) for row in rows], **fields}
    return EvolutionTable("evolution", position, rules, seed)


# It can always eat its own neighbour, which nobody else can, so the feeding phase stays open.
BYSTANDER = [carnivore("ambush pack_hunting", size=6, population=6), species(size=6, food=1)]


def feeding(own, other=(), **fields):
    return table(
        "feed", own, list(other) if not isinstance(other, dict) else other, BYSTANDER, **fields
    )


def playing(own, hand, **fields):
    return table("play", {"species": own, "hand": hand.split()}, {"hand": ["horns"]}, [], **fields)


def before_feeding(own, **fields):
    """Nobody has a card to play, so the position runs straight on to the feeding."""
    return table("play", own, [], BYSTANDER, **fields)

"""Megafauna's moves, each packed into one integer, and their text."""

from sim.jit import Code, kernel
from sim.megafauna.names import (
    HEX_WORDS,
    NONE,
    ORGAN_WORDS,
    SHAPES,
    Colour,
    Deck,
    Disk,
    Reservoir,
    Role,
    Shape,
)
from sim.megafauna.rules import MAX_ROW, Rules


class Kind(Code):
    PLACE_DISK = 0
    RELEASE = 1
    GUN = 2
    DISEASE = 3
    RESURRECT = 4
    MUTATE = 5
    PROMOTE = 6
    BEAR_DAUGHTER = 7  # a promotion too, in the move's text
    POPULATE = 8
    GROW = 9
    SHRINK = 10
    NEOTENY = 11
    CLAIM_MEDEA = 12
    PASS = 13
    AUTOMA_MUTATE = 14
    SPECIATE = 15
    DISPERSE = 16
    PLACE = 17
    RESCUE = 18
    FORGO = 19


@kernel
def make_move(kind: int, shape: int, detail: int) -> int:
    return kind | shape << 5 | detail << 15


@kernel
def at_place(move: int, hex_: int, role: int) -> int:
    return move | hex_ << 8 | role << 14


@kernel
def make_disk_move(kind: int, disk: int, hex_: int, reservoir: int) -> int:
    return at_place(make_move(kind, disk, reservoir), hex_, 0)


@kernel
def kind_of(move: int) -> int:
    return move & 0x1F


@kernel
def shape_of(move: int) -> int:
    """The mover's species that acts, or that is made."""
    return move >> 5 & 0x7


@kernel
def disk_of(move: int) -> int:
    return move >> 5 & 0x7


@kernel
def hex_of(move: int) -> int:
    return move >> 8 & 0x3F


@kernel
def role_of(move: int) -> int:
    return move >> 14 & 1


@kernel
def detail_of(move: int) -> int:
    """What else the move names, which depends on its kind.

    A reservoir for a disk's move; a species' number for `DISEASE`; an index into `World.rows` for
    `MUTATE` and `SPECIATE`; a card for a promotion; a colour for `NEOTENY` and `AUTOMA_MUTATE`;
    the hex where the creeple fell for `RESCUE`.
    """
    return move >> 15


def card_text(rules: Rules, number: int) -> str:
    """Its cubes, then what it shows: `red+white:flyer`, or `green:purple` for half an emotion."""
    card = rules.cards[number]
    own = Colour(card.colour).word
    cubes = [
        word for word, count in zip(ORGAN_WORDS, card.cubes, strict=True) for _ in range(count)
    ]
    cubes.sort(key=lambda word: word != own)
    text = "+".join(cubes) if own in cubes else f"{own}>{'+'.join(cubes)}"
    if card.shape != NONE:
        text += f":{Shape(card.shape).word}"
    return text if card.emotion == NONE else f"{text}:{Colour(card.emotion).word}"


def move_text(rules: Rules, move: int) -> str:
    kind, detail = Kind(kind_of(move)), detail_of(move)
    hex_word = HEX_WORDS[hex_of(move)]
    place = f"{hex_word} {Role(role_of(move)).word}"
    shape = Shape(shape_of(move)).word
    match kind:
        case Kind.PLACE_DISK:
            return f"disk {Disk(disk_of(move)).word} {hex_word} from {Reservoir(detail).word}"
        case Kind.RELEASE:
            return f"release {Disk(disk_of(move)).word} {hex_word} to {Reservoir(detail).word}"
        case Kind.GUN:
            return f"gun {Disk(disk_of(move)).word} to {Reservoir(detail).word}"
        case Kind.DISEASE:
            return f"disease {detail // SHAPES}.{Shape(detail % SHAPES).word}"
        case Kind.MUTATE | Kind.SPECIATE:
            return f"{kind.word} {shape} {Deck(detail // MAX_ROW).word}.{detail % MAX_ROW}"
        case Kind.PROMOTE:
            return f"promote {shape} {card_text(rules, detail)}"
        case Kind.BEAR_DAUGHTER:
            return f"promote {shape} {card_text(rules, detail)} {place}"
        case Kind.POPULATE | Kind.DISPERSE | Kind.GROW | Kind.SHRINK:
            return f"{kind.word} {shape}"
        case Kind.NEOTENY:
            return f"neoteny {shape} {Colour(detail).word}"
        case Kind.AUTOMA_MUTATE:
            return f"mutate {Colour(detail).word}"
        case Kind.PLACE:
            return f"place {place}"
        case Kind.RESCUE:
            return f"rescue {HEX_WORDS[detail]} {place}"
    return kind.word.replace("_", " ")

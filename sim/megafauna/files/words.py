"""Cards and moves as text."""

from sim.jit import Array
from sim.megafauna.moves import Kind, detail_of, disk_of, hex_of, kind_of, role_of, shape_of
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
from sim.megafauna.rules import DECK_STRIDE, MAX_ROW, SECOND, Card, Rules


def card_name(rules: Rules, number: int) -> str:
    """Empty if it has none."""
    return bytes(rules.card_names[number % SECOND].letters).rstrip(b"\0").decode()


def all_cards(rules: Rules) -> list[int]:
    return [deck * DECK_STRIDE + place for deck in Deck for place in range(rules.deck_size[deck])]


def cube_words(counts: Array[int]) -> list[str]:
    return [word for word, count in zip(ORGAN_WORDS, counts, strict=True) for _ in range(count)]


def promotion_text(rules: Rules, promotion: int) -> str:
    """Its cubes, then what it shows: `red+white:flyer`, or `green:purple` for half an emotion."""
    card = rules.cards[promotion]
    own = Colour(card.colour).word
    cubes = sorted(cube_words(card.cubes), key=lambda word: word != own)
    text = "+".join(cubes) if own in cubes else f"{own}>{'+'.join(cubes)}"
    if card.shape != NONE:
        text += f":{Shape(card.shape).word}"
    return text if card.emotion == NONE else f"{text}:{Colour(card.emotion).word}"


def card_text(rules: Rules, number: int) -> str:
    """Its first promotion, and its second after a slash if only that tells it from another card."""
    card, first = rules.cards[number], promotion_text(rules, number)
    has_a_double = card.promotions > 1 and any(
        other.kind != card.kind and _first_side(other) == _first_side(card)
        for other in map(rules.cards.__getitem__, all_cards(rules))
    )
    return f"{first}/{promotion_text(rules, number + SECOND)}" if has_a_double else first


def _first_side(card: Card) -> object:
    return card.colour, card.shape, card.emotion, bytes(card.cubes)


def _promoted(rules: Rules, promotion: int) -> str:
    text = card_text(rules, promotion % SECOND)
    return text if promotion < SECOND else f"{text} as {promotion_text(rules, promotion)}"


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
            return f"promote {shape} {_promoted(rules, detail)}"
        case Kind.BEAR_DAUGHTER:
            return f"promote {shape} {_promoted(rules, detail)} {place}"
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

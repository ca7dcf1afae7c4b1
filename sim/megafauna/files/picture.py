"""Draws the map with its biomes and creeples, and each player's species below it."""

import math
import textwrap

from sim import svg
from sim.megafauna.climate import covered, disks_in
from sim.megafauna.files.position_writer import derived_cards, row_texts, species_by_age
from sim.megafauna.files.words import card_text
from sim.megafauna.names import (
    CRATONS,
    HEXES,
    NONE,
    ORGAN_WORDS,
    SPOTS,
    Biome,
    Colour,
    Craton,
    Deck,
    Ending,
    Phase,
    Reservoir,
    SeatColour,
    Shape,
    Spot,
)
from sim.megafauna.rules import Rules
from sim.megafauna.scoring import score_of
from sim.megafauna.state import Species, State, World

RADIUS, MARGIN, LINE, MAP_TOP = 34, 12, 16, 52
X_STEP, Y_STEP = 1.5 * RADIUS, math.sqrt(3) / 2 * RADIUS
LATITUDE_STEP = 14
SEAM_GAP = 20
BIOME_FILLS = ["#efe9b8", "#8fcfb0", "#c9b8dd", "#9fd3f2", "#e4e4e4"]
DISK_FILLS = [svg.INK, svg.GREEN, svg.PAPER]
SEAT_FILLS = ["#007a59", svg.PAPER, svg.INK, svg.ORANGE]
SEAT_INKS = [svg.PAPER, svg.INK, svg.PAPER, svg.INK]
SHAPE_LETTERS = ["A", "S", "F", "B", "R"]


def draw(state: State, rules: Rules) -> str:
    world = state.world
    span = (max(rules.x) - min(rules.x)) * X_STEP + 2 * RADIUS + SEAM_GAP
    width = max(2 * MARGIN + CRATONS * span, 760)
    ending = "" if world.ending == NONE else f" by {Ending(world.ending).word}"
    heading = f"Turn {world.turn} · {Phase(world.phase).word}{ending}"
    climate = " · ".join(f"{store.word} {disks_in(world, store)}" for store in Reservoir)
    parts = [
        svg.text(MARGIN, 24, heading, 16, font_weight="bold"),
        svg.text(width - MARGIN, 24, climate, 14, text_anchor="end"),
    ]
    centres = [_centre(world, rules, hex_, span) for hex_ in range(HEXES)]
    parts += _seams(world, rules, centres, width)
    for craton in Craton:
        label = f"{craton.word}, latitude {world.latitude[craton]}"
        x = MARGIN + (craton + 0.5) * span
        parts.append(svg.text(x, MAP_TOP - 6, label, 13, text_anchor="middle", fill=svg.FAINT))
    for hex_, (x, y) in enumerate(centres):
        parts += _hex(world, hex_, x, y)
    top = MAP_TOP + (max(rules.y) - min(rules.y) + 2) * Y_STEP + rules.latitudes * LATITUDE_STEP
    parts += _legend(top)
    top = _lines(parts, _texts(world, rules), top + 2.5 * LINE)
    return svg.picture(width, top, heading, parts)


def _centre(world: World, rules: Rules, hex_: int, span: float) -> tuple[float, float]:
    craton, spot = divmod(hex_, SPOTS)
    x = MARGIN + craton * span + SEAM_GAP / 2 + RADIUS + (rules.x[spot] - min(rules.x)) * X_STEP
    y = MAP_TOP + (max(rules.y) - rules.y[spot] + 1) * Y_STEP
    return x, y + (world.latitude[craton] - 1) * LATITUDE_STEP


def _seams(
    world: World, rules: Rules, centres: list[tuple[float, float]], width: float
) -> list[str]:
    """A joined seam is a bridge. The last one runs off one side and in at the other."""
    parts = []
    for craton in Craton:
        for link in range(rules.seam_links if world.joined >> craton & 1 else 0):
            west = centres[craton * SPOTS + rules.seam_west[link]]
            east = centres[(craton + 1) % CRATONS * SPOTS + rules.seam_east[link]]
            wraps = craton == CRATONS - 1
            spans = [(west, (width, west[1])), ((0.0, east[1]), east)] if wraps else [(west, east)]
            for (x1, y1), (x2, y2) in spans:
                ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
                parts.append(svg.element("line", "", **ends, stroke="#8c6d46", stroke_width=12))
    return parts


def _hex(world: World, hex_: int, x: float, y: float) -> list[str]:
    corners = " ".join(
        f"{x + RADIUS * math.cos(angle):.1f},{y + RADIUS * math.sin(angle):.1f}"
        for angle in (math.pi / 3 * corner for corner in range(6))
    )
    parts = [
        svg.element(
            "polygon", points=corners, fill=BIOME_FILLS[world.biome[hex_]], stroke=svg.PAPER
        ),
        svg.text(x, y - 17, Spot(hex_ % SPOTS).word, 11, text_anchor="middle"),
    ]
    if covered(world) >> hex_ & 1:
        fill = next(
            fill for fill, mask in zip(DISK_FILLS, world.disks, strict=True) if mask >> hex_ & 1
        )
        parts.append(svg.element("circle", cx=x, cy=y + 21, r=4.5, fill=fill, stroke=svg.INK))
    if world.herbivore[hex_] != NONE:
        parts += _creeple(world.species[world.herbivore[hex_]], x - 13, y + 1, hunts=False)
    if world.carnivore[hex_] != NONE:
        parts += _creeple(world.species[world.carnivore[hex_]], x + 13, y + 1, hunts=True)
    return parts


def _creeple(species: Species, x: float, y: float, hunts: bool) -> list[str]:
    paint = {"fill": SEAT_FILLS[species.seat], "stroke": svg.INK}
    if hunts:
        corners = (
            f"{x - 14:.1f},{y:.1f} {x:.1f},{y - 14:.1f} {x + 14:.1f},{y:.1f} {x:.1f},{y + 14:.1f}"
        )
        body = svg.element("polygon", "", points=corners, **paint)
    else:
        body = svg.element("circle", "", cx=x, cy=y, r=11, **paint)
    letter, ink = SHAPE_LETTERS[species.shape], SEAT_INKS[species.seat]
    return [
        body,
        svg.text(x, y + 4.5, letter, 13, text_anchor="middle", fill=ink, font_weight="bold"),
    ]


def _legend(top: float) -> list[str]:
    parts = []
    for index, fill in enumerate(BIOME_FILLS):
        parts.append(svg.box(MARGIN + 84 * index, top - 11, 16, 14, fill))
        parts.append(svg.text(MARGIN + 84 * index + 20, top, Biome(index).word, 12))
    shapes = ", ".join(
        f"{letter} {shape.word}" for letter, shape in zip(SHAPE_LETTERS, Shape, strict=True)
    )
    parts.append(svg.text(MARGIN + 430, top, "● herbivore  ◆ carnivore  • disk  ▬ joined seam", 12))
    parts.append(svg.text(MARGIN, top + LINE, shapes, 12, fill=svg.FAINT))
    return parts


def _texts(world: World, rules: Rules) -> list[tuple[str, bool]]:
    """Each line below the map, and whether it is a heading."""
    lines = [(f"{deck.word}: {', '.join(row_texts(world, rules, deck))}", False) for deck in Deck]
    for seat in range(world.seats):
        player = world.players[seat]
        mark = "▶ " if seat == world.to_move and world.phase != Phase.OVER else ""
        notes = [f"score {score_of(world, rules, seat)}", f"fossils {player.fossils}"]
        notes += ["automa"] * player.is_automa + ["Medea"] * (world.medea == seat)
        notes += ["Lazarus"] * (player.shapes == 0)
        lines.append((f"{mark}Seat {seat}, {SeatColour(seat).word} · {' · '.join(notes)}", True))
        lines += [(_described(world, rules, one), False) for one in species_by_age(world, seat)]
    return lines


def _described(world: World, rules: Rules, species: Species) -> str:
    facts = {
        "basal": [f"{n} {word}" for word, n in zip(ORGAN_WORDS, species.basal, strict=True) if n],
        "derived": [card_text(rules, card) for card in derived_cards(world, species)],
        "emotions": [f"{species.halves[c] / 2:g} {c.word}" for c in Colour if species.halves[c]],
        "newborns": [str(species.newborns)] * (species.newborns > 0),
        "endangered": [str(species.endangered)] * (species.endangered > 0),
    }
    rest = "".join(f" · {name} {', '.join(items)}" for name, items in facts.items() if items)
    return f"{Shape(species.shape).word}: size {species.size} · living {species.living}{rest}"


def _lines(parts: list[str], lines: list[tuple[str, bool]], top: float) -> float:
    for words, is_heading in lines:
        top += 6 * is_heading
        for line in textwrap.wrap(words, 118):
            weight = "bold" if is_heading else "normal"
            parts.append(svg.text(MARGIN, top, line, 13 if is_heading else 12, font_weight=weight))
            top += LINE
    return top

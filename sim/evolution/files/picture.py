"""Draws the lake and the rows of species."""

import textwrap

from sim import svg
from sim.evolution.cards import NO_CARD, trait_of
from sim.evolution.files.words import card_text, trait_word
from sim.evolution.rules import Rules, trait_limit
from sim.evolution.species import has
from sim.evolution.state import Phase, Row, State
from sim.evolution.traits import Trait
from sim.game import score
from sim.jit import contains

CARD_WIDTH, GAP, MARGIN, LINE = 132, 8, 12, 16
CARDS_ACROSS = 5
WIDTH = 2 * MARGIN + CARDS_ACROSS * (CARD_WIDTH + GAP) - GAP


def draw(state: State, rules: Rules) -> str:
    last = ", the last" if state.last_round else ""
    heading = f"Round {state.round}{last} · {Phase(state.phase).word} · deck {state.deck.count}"
    parts = [svg.text(MARGIN, 24, heading, 16, font_weight="bold")]
    parts += _lake(state.lake)
    top = 84.0
    for seat in range(state.seats):
        top = _player(parts, state, rules, seat, top) + GAP
    return svg.picture(WIDTH, top, heading, parts)


def _lake(plants: int) -> list[str]:
    parts = [svg.box(MARGIN, 36, WIDTH - 2 * MARGIN, 36, "#dcf0fb")]
    parts.append(svg.text(MARGIN + GAP, 59, f"Lake: {plants}", 14, font_weight="bold"))
    for plant in range(min(plants, 42)):
        parts.append(svg.element("circle", cx=110 + 14 * plant, cy=54, r=5, fill=svg.GREEN))
    return parts


def _player(parts: list[str], state: State, rules: Rules, seat: int, top: float) -> float:
    """Draw one player below `top`, and return where it ends."""
    player = state.players[seat]
    mark = "▶ " if seat == state.to_move and state.phase != Phase.OVER else ""
    food = (
        "" if player.food_card == NO_CARD else f" · food card {card_text(rules, player.food_card)}"
    )
    title = f"{mark}Seat {seat} · score {score(state, rules, seat)} · bag {player.bag}{food}"
    parts.append(svg.text(MARGIN, top + 14, title, 14, font_weight="bold"))
    top += 18
    hand = (
        ", ".join(card_text(rules, card) for card in player.hand.cards[: player.hand.count])
        or "empty"
    )
    for line in textwrap.wrap(f"Hand: {hand}", 105):
        parts.append(svg.text(MARGIN, top + 12, line, 12, fill=svg.FAINT))
        top += LINE
    height = 46 + LINE * trait_limit(rules, state.seats)
    for place in range(player.row.count):
        x = MARGIN + place % CARDS_ACROSS * (CARD_WIDTH + GAP)
        y = top + 4 + place // CARDS_ACROSS * (height + GAP)
        parts += _species(rules, player.row, place, x, y, height)
    return top + max(1, -(-player.row.count // CARDS_ACROSS)) * (height + GAP)


def _species(rules: Rules, row: Row, place: int, x: float, y: float, height: float) -> list[str]:
    species, rests = row.species[place], ", rests" * contains(row.resting, place)
    hunts = has(species, Trait.CARNIVORE)
    fill, edge = ("#fbe6da", svg.RED) if hunts else ("#e3f5ee", svg.GREEN)
    fat = f" · fat {species.fat}" if species.fat else ""
    parts = [
        svg.box(x, y, CARD_WIDTH, height, fill, edge),
        svg.text(x + 6, y + 16, f"#{place} size {species.size}{rests}", 13, font_weight="bold"),
        svg.text(x + 6, y + 33, f"fed {species.food} of {species.population}{fat}", 12),
    ]
    for index, card in enumerate(species.cards[: species.card_count]):
        name = trait_word(rules, trait_of(card)).replace("_", " ")
        is_face_down = index >= species.card_count - species.face_down
        parts.append(
            svg.text(x + 6, y + 52 + LINE * index, f"({name})" if is_face_down else name, 12)
        )
    return parts

"""Turns a checked rules file into the kernel's look-up tables."""

from bisect import bisect_right
from collections.abc import Iterable

from sim.jit import Array, fill
from sim.megafauna.fast.geography import fill_tables
from sim.megafauna.files.rules_file import ICON_WORDS, MapSection, RulesFile
from sim.megafauna.names import (
    BIOME_WORDS,
    CRATONS,
    DISK_COLOURS,
    HEXES,
    NONE,
    ORGAN_WORDS,
    SPOTS,
    Biome,
    Climate,
    Colour,
    Craton,
    Disk,
    Icon,
    Level,
    SeatColour,
    Shape,
    Spot,
    Terrain,
)
from sim.megafauna.rules import (
    BANDED,
    DECK_STRIDE,
    DISK_CASES,
    MAX_ACTIONS,
    SECOND,
    EventIcon,
    Rules,
)

NEIGHBOUR_OFFSETS = {(0, 2), (1, 1)}
USUAL_POINTS = 7  # the sum of the [score] table that the bots' weights were set under


def build_rules(file: RulesFile) -> Rules:
    rules = Rules(
        creeples=file.pieces.creeples,
        disks=file.pieces.disks,
        tools=file.pieces.tools,
        easy_prey=mask_of(map(Shape.named, file.contests.easy_prey)),
        step=file.dispersal.step,
        raft_latitudes=file.dispersal.raft_latitudes,
        era_ends=mask_of(file.eras.end_after),
        language_emotions=file.language.emotions,
        language_alike=file.language.alike,
        automa_size=file.automa.size,
        cubes_for_emotion=file.automa.cubes_for_emotion,
        **{f"{source}_points": points for source, points in file.score},
    )
    all_points = sum(points for _, points in file.score) or 1
    for source in ("creeple", "emotion", "tool", "language"):
        setattr(rules, f"{source}_worth", USUAL_POINTS * getattr(file.score, source) / all_points)
    fill(rules.head_start, file.head_start)
    fill(rules.two_player_start, file.two_player_start)
    fill(rules.era_fossils, file.eras.fossils)
    for shape in Shape:
        rules.max_size[shape] = file.max_size[shape.word]
        rules.hostile_step[shape] = file.dispersal.hostile_step[shape.word]
        rules.raft[shape] = file.dispersal.raft[shape.word]
        rules.habitat[shape] = mask_of(map(Biome.named, file.habitats[shape.word]))
    for level in Level:
        rules.levels[level].fossils = file.automa.levels[level.word].fossils
        _count_cubes(rules.levels[level].cubes, file.automa.levels[level.word].cubes)
    contests = [
        by_biome[biome]
        for by_biome in (file.contests.herbivore, file.contests.carnivore)
        for biome in BIOME_WORDS
    ]
    fill(rules.first_colour, (Colour.named(first) for first, _ in contests))
    fill(rules.second_colour, (Colour.named(second) for _, second in contests))
    _build_map(rules, file.map)
    _build_biomes(rules, file)
    _build_reservoirs(rules, file)
    _build_mutations(rules, file)
    _build_events(rules, file)
    return rules


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def _count_cubes(counts: Array[int], cubes: list[str]) -> None:
    fill(counts, map(cubes.count, ORGAN_WORDS))


def _build_map(rules: Rules, file: MapSection) -> None:
    rules.latitudes = file.latitudes
    rules.seam_links = fill(rules.seam_west, (Spot.named(west) for west, _ in file.seam))
    fill(rules.seam_east, (Spot.named(east) for _, east in file.seam))
    for craton in Craton:
        entry = file.cratons[craton.word]
        rules.start_latitude[craton] = entry.latitude
        rules.home[SeatColour.named(entry.home_of)] = craton * SPOTS + Spot.named(file.home_hex)
        for west, east in file.seam:
            rules.seam_hexes[craton] |= 1 << craton * SPOTS + Spot.named(west)
            rules.seam_hexes[craton] |= 1 << (craton + 1) % CRATONS * SPOTS + Spot.named(east)
    disks = {disk.hex: disk.colour for disk in file.start_disks}
    fill(rules.start_disk, (Disk.named(disks.get(spot.word, "none")) for spot in Spot))
    fill(rules.x, (file.hexes[spot.word].x for spot in Spot))
    fill(rules.y, (file.hexes[spot.word].y for spot in Spot))
    neighbours = [
        mask_of(
            other
            for other in Spot
            if (abs(rules.x[spot] - rules.x[other]), abs(rules.y[spot] - rules.y[other]))
            in NEIGHBOUR_OFFSETS
        )
        for spot in Spot
    ]
    fill(rules.adjacent, (near << craton * SPOTS for craton in Craton for near in neighbours))
    fill_tables(rules)


def _build_biomes(rules: Rules, file: RulesFile) -> None:
    for hex_ in range(HEXES):
        terrain = file.map.hexes[Spot(hex_ % SPOTS).word].terrain
        rules.terrain_hexes[Terrain.named(terrain)] |= 1 << hex_
        for disk in Disk:
            biome = Biome.named(file.biomes[terrain][disk.word])
            rules.biome[hex_ * DISK_CASES + disk] = biome
            if disk < DISK_COLOURS and biome != Biome.NEVER:
                rules.may_lie[disk] |= 1 << hex_


def _build_reservoirs(rules: Rules, file: RulesFile) -> None:
    rules.start_oxygen, rules.start_clouds = file.oxygen.start, file.clouds.start
    rules.greenhouse = file.atmosphere.greenhouse
    for table, bands, values in (
        (rules.animal_actions, file.oxygen.bands, file.oxygen.animal_actions),
        (rules.animal_organ_limit, file.oxygen.bands, file.oxygen.animal_organ_limit),
        (rules.plant_organ_limit, file.clouds.bands, file.clouds.plant_organ_limit),
        (rules.plant_actions, file.atmosphere.bands, file.atmosphere.plant_actions),
    ):
        fill(table, (values[bisect_right(bands, disks) - 1] for disks in range(BANDED)))
    rules.temperate, rules.hot = file.climate.temperate, file.climate.hot
    for disks in range(rules.hot, BANDED):
        actions = rules.plant_actions[disks] + file.climate.hot_plant_actions
        rules.plant_actions[disks] = min(actions, MAX_ACTIONS)


def _build_mutations(rules: Rules, file: RulesFile) -> None:
    rules.row_length = fill(rules.costs, file.mutations.costs)
    rules.emotion_cost = file.mutations.emotion_cost
    kinds: dict[object, int] = {}
    for entry in file.mutations.cards:
        faces = tuple(
            (tuple(sorted(one.cubes)), one.shape, one.emotion) for one in entry.promotions
        )
        for _ in range(entry.copies):
            number = entry.deck * DECK_STRIDE + rules.deck_size[entry.deck]
            rules.deck_size[entry.deck] += 1
            fill(rules.card_names[number].letters, (entry.name or "").encode())
            for side, promotion in enumerate(entry.promotions):
                card = rules.cards[number + side * SECOND]
                card.colour, card.promotions = Colour.named(entry.colour), len(faces)
                card.kind = kinds.setdefault((entry.colour, faces), number)
                card.shape = Shape.named(promotion.shape) if promotion.shape else NONE
                card.emotion = Colour.named(promotion.emotion) if promotion.emotion else NONE
                _count_cubes(card.cubes, promotion.cubes)
                rules.shapes_of_card[number] |= 1 << card.shape if promotion.shape else 0


def _build_events(rules: Rules, file: RulesFile) -> None:
    rules.safe_events, rules.mixed_events = file.events.safe, file.events.mixed
    rules.event_count = len(file.events.cards)
    for number, entry in enumerate(file.events.cards):
        card = rules.events[number]
        card.first, card.calls_second = entry.first or 0, entry.calls_second
        card.count = fill(card.icons, map(_icon, entry.icons))
        if entry.climate:
            rules.second_events[Climate.named(entry.climate)] |= 1 << number
        else:
            rules.first_events |= 1 << number


def _icon(text: str) -> EventIcon:
    name, *words = text.split()
    numbers = [valid.index(word) for word, (_, valid) in zip(words, ICON_WORDS[name], strict=False)]
    subject, detail = [*numbers, 0, 0][:2]
    if name == "drift":
        detail = (-1 if words[1] == "north" else 1) * (1 + ("2" in words))
    elif name == "release":
        detail = "gun" in words
    return EventIcon(Icon.named(name), subject, detail)

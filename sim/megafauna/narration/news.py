"""A sentence for each thing that the rules tell, with what it changed."""

from typing import Any

from sim.megafauna.climate import biome_with, climate_of, organ_limit
from sim.megafauna.geography import east_of
from sim.megafauna.names import Biome, Climate, Colour, Ending, Icon, Role
from sim.megafauna.narration.phrases import (
    SHAPE_NAMES,
    card_title,
    craton_name,
    event_words,
    hex_name,
)
from sim.megafauna.rules import EventIcon
from sim.megafauna.scoring import speaks
from sim.megafauna.species import emotion_count, living_of_player
from sim.megafauna.state import DerivedOrgan, Species, World
from sim.megafauna.told import Told
from sim.narration import Narrator, counted
from sim.rulebook import Rulebook


class MegafaunaNews(Narrator):
    def __init__(self, rulebook: Rulebook, state: Any) -> None:
        super().__init__(rulebook, state)
        self.world: World = state.world
        self._speakers = self._speaking()

    def _speaking(self) -> set[int]:
        return {seat for seat in range(self.world.seats) if speaks(self.world, self.rules, seat)}

    def hear(self, what: int, *facts: Any) -> None:
        getattr(self, f"_{Told(what).word}")(*facts)
        if what in (Told.GAINED_HALF, Told.TRADED_CUBES, Told.DIED_OUT):
            before, self._speakers = self._speakers, self._speaking()
            for seat in self._speakers - before:
                self.add(
                    f"{self.name(seat)} has language, so this turn is the last.", seat, language=1
                )
            for seat in before - self._speakers:
                self.add(f"{self.name(seat)} loses language.", seat, language=-1)

    def whom(self, species: Species) -> str:
        return f"{self.name(species.seat)}'s {SHAPE_NAMES[species.shape]}"

    def _of(self, species: Species, text: str, **changes: int) -> None:
        self.add(f"{self.whom(species)} {text}.", species.seat, **changes)

    def _event_drawn(self, number: int) -> None:
        icons, world = "; ".join(event_words(self.rules, number)) or "nothing", self.world
        if self.rules.first_events >> number & 1:
            self.add(f"Turn {world.turn}'s event: {icons}. {self.name(world.first)} goes first.")
        else:
            climate = Climate(climate_of(world, self.rules)).word
            self.add(f"The second event, for a {climate} climate: {icons}.")

    def _chicxulub(self) -> None:
        self.add("The event is Chicxulub, which ends the game.")

    def _icon(self, icon: EventIcon) -> None:
        if icon.icon == Icon.RADIATION:
            self.add(f"Radiation strikes {Colour(icon.subject).word} organs.")
        else:
            plant, animal = (organ_limit(self.world, self.rules, seat) for seat in (0, 1))
            self.add(f"A mutagen strikes: a plant may keep {plant} organs, and an animal {animal}.")

    def _drifted(self, craton: int) -> None:
        self.add(f"{craton_name(craton)} drifts to latitude {self.world.latitude[craton]}.")

    def _collided(self, craton: int) -> None:
        self.add(
            f"{craton_name(craton)} collides with {craton_name(east_of(craton))}, and they join."
        )

    def _rifted(self, craton: int) -> None:
        self.add(f"{craton_name(craton)} and {craton_name(east_of(craton))} rift apart.")

    def _biome_changed(self, hex_: int, disk: int) -> None:
        before, after = self.world.biome[hex_], biome_with(self.rules, hex_, disk)
        if before != after:
            self.add(f"{hex_name(hex_)} turns from {Biome(before).word} to {Biome(after).word}.")

    def _medea_passed(self) -> None:
        self.add(f"Medea passes to {self.name(self.world.medea)}.")

    def _lost_organ(self, organ: DerivedOrgan) -> None:
        self._of(self.world.species[organ.species], f"loses {card_title(self.rules, organ.card)}")

    def _lost_cube(self, species: Species, colour: int) -> None:
        self._of(species, f"loses a {Colour(colour).word} cube")

    def _overburdened(self, species: Species, limit: int) -> None:
        self._of(species, f"has more than {limit} basal organs, which kills it")

    def _endangered(self, species: Species, hex_: int, role: int) -> None:
        text = f"is driven from {hex_name(hex_)}: its {Role(role).word} there is endangered"
        self._of(species, text, creeples=-1)

    def _removed(self, species: Species, hex_: int, role: int) -> None:
        self._of(species, f"loses its {Role(role).word} on {hex_name(hex_)}", creeples=-1)

    def _buried(self, species: Species) -> None:
        if species.endangered:
            self._of(species, f"buries {counted(species.endangered, 'endangered creeple')}")

    def _died_out(self, species: Species) -> None:
        emotions, is_last = emotion_count(species), not self.world.players[species.seat].shapes
        text = "dies out" + (f", with {counted(emotions, 'emotion')}" if emotions else "")
        text += f". {self.name(species.seat)} is now Lazarus" if is_last else ""
        self._of(species, text, emotions=-emotions, tools=-species.tools)

    def _gained_half(self, species: Species, colour: int, is_tool: bool) -> None:
        if species.halves[colour] % 2 == 0:
            text = f"completes a {Colour(colour).word} emotion" + (
                ", and takes a tool" if is_tool else ""
            )
            self._of(species, text, emotions=1, tools=is_tool)

    def _traded_cubes(self, species: Species, colour: int) -> None:
        cubes = f"{self.rules.cubes_for_emotion} {Colour(colour).word} cubes"
        self._of(species, f"trades {cubes} for an emotion", emotions=1)

    def _actions_begin(self, seat: int) -> None:
        self.add(f"{self.name(seat)} has {counted(self.world.actions_left, 'action')}.")

    def _fossils_paid(self, seat: int, fossils: int) -> None:
        living = counted(living_of_player(self.world, seat), "creeple")
        text = (
            f"The era ends: {self.name(seat)}, with {living}, earns {counted(fossils, 'fossil')}."
        )
        self.add(text, seat, fossils=fossils)

    def _ended(self) -> None:
        is_spoken = self.world.ending == Ending.LANGUAGE
        self.add(f"{'Language' if is_spoken else 'A runaway greenhouse'} ends the game.")

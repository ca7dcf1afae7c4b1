"""The traits that a rules file makes: what it may say of them, and their records."""

import difflib
import re
from typing import Annotated, Any, Self

from pydantic import Field, create_model, model_validator

from sim.errors import InputError, quoted
from sim.evolution.rules import (
    MAX_EFFECTS,
    MAX_NAME,
    MAX_STAT,
    Condition,
    Effect,
    OwnTrait,
    Rules,
    When,
    Who,
)
from sim.evolution.traits import FIRST_OWN_TRAIT, MAX_OWN_TRAITS, NO_TRAIT, TRAITS, Family, Trait
from sim.files import Document
from sim.jit import fill, only
from sim.schema import Section, one_of, switch, whole

DEEDS = ("plants", "meat", "graze", "population", "size", "lake", "cards", "new_species", "rest")
IN_AN_ATTACK = ("attacks", "attacked", "any_attack")
LONGEST_TEXT = 500


class Deeds(Section):
    when: Annotated[str, one_of(When.words(), "moment")]
    who: Annotated[str, one_of(Who.words(), "target")] | None = None
    plants: int | None = whole(0, MAX_STAT, None)
    meat: int | None = whole(0, MAX_STAT, None)
    graze: int | None = whole(0, MAX_STAT, None)
    population: int | None = whole(-MAX_STAT, MAX_STAT, None)
    size: int | None = whole(-MAX_STAT, MAX_STAT, None)
    lake: int | None = whole(-MAX_STAT, MAX_STAT, None)
    cards: int | None = whole(0, MAX_STAT, None)
    new_species: bool | None = switch(None)
    rest: bool | None = switch(None)

    @model_validator(mode="after")
    def _can_act(self) -> Self:
        if all(getattr(self, deed) is None for deed in DEEDS):
            raise InputError(f"it does nothing. Give one or more of: {', '.join(DEEDS)}.")
        if self.who in ("attacker", "prey") and self.when not in IN_AN_ATTACK:
            raise InputError(
                f"who: there is no {self.who} at '{self.when}'. "
                f"For that, `when` must be one of: {', '.join(IN_AN_ATTACK)}."
            )
        return self


# `if` cannot be written as a field's name.
_IF: dict[str, Any] = {
    "if": (Annotated[str, one_of(Condition.words()[1:], "condition")] | None, None)
}
EffectEntry: Any = create_model("EffectEntry", __base__=Deeds, **_IF)


class OwnTraitEntry(Section):
    text: str | None = Field(None, strict=True, max_length=LONGEST_TEXT)
    family: Annotated[str, one_of(Family.words(), "family")] | None = None
    attack_size: int = whole(-MAX_STAT, MAX_STAT, 0)
    defence_size: int = whole(-MAX_STAT, MAX_STAT, 0)
    attacker_needs: str | None = Field(None, strict=True)
    spared: int = whole(0, MAX_STAT, 0)
    effects: list[EffectEntry] = Field([], max_length=MAX_EFFECTS)


def check_own_traits(entries: Document) -> None:
    if len(entries) > MAX_OWN_TRAITS:
        raise InputError(f"there are {len(entries)} own traits, and the limit is {MAX_OWN_TRAITS}")
    for name, entry in entries.items():
        if name in Trait.words():
            raise InputError(
                f"{name} is a trait of the base game, and has no numbers to change. "
                "Give a trait of your own another name."
            )
        if not re.fullmatch(r"[^\W\d]\w*", name) or len(name.encode()) > MAX_NAME or name == "none":
            raise InputError(
                f"{quoted(name)} cannot name a trait. Use up to {MAX_NAME} letters, digits and "
                "underscores, and start with a letter."
            )
        strays = set(entry) - set(OwnTraitEntry.model_fields) if isinstance(entry, dict) else set()
        for meant in difflib.get_close_matches(name, Trait.words(), 1):
            if strays & set(TRAITS[Trait.named(meant)].numbers):
                raise InputError(f"unknown key {quoted(name)}. The nearest is '{meant}'.")


def add_own_traits(rules: Rules, entries: dict[str, OwnTraitEntry], words: list[str]) -> None:
    needed = {entry.attacker_needs for entry in entries.values()}
    effects = []
    for trait, (name, entry) in enumerate(entries.items(), FIRST_OWN_TRAIT):
        own = [_effect(trait, one) for one in entry.effects]
        like = _likeness(entry, own, is_needed=name in needed)
        needs = 1 + words.index(entry.attacker_needs) if entry.attacker_needs else NO_TRAIT
        record = OwnTrait(entry.attack_size, entry.defence_size, needs, entry.spared, like)
        fill(record.name, name.encode())
        rules.own[trait - FIRST_OWN_TRAIT] = record
        rules.families[Family.named(entry.family) if entry.family else TRAITS[like].family] |= only(
            trait
        )
        strikes_back = any(effect.when == When.ATTACKED for effect in own)
        for field, belongs in {
            "own_traits": True,
            "with_attack_size": entry.attack_size,
            "with_defence_size": entry.defence_size,
            "with_attacker_needs": needs,
            "with_spared": entry.spared,
            "armour": entry.defence_size > 0,
            "can_be_ignored": entry.defence_size > 0 or needs or strikes_back,
        }.items():
            if belongs:
                setattr(rules, field, getattr(rules, field) | only(trait))
        for effect in own:
            rules.acting[effect.when] |= only(trait)
        effects += own
    rules.effect_count = fill(rules.effects, effects)


def _effect(trait: int, entry: Any) -> Effect:
    return Effect(
        trait=trait,
        when=When.named(entry.when),
        condition=Condition.named(getattr(entry, "if") or "always"),
        who=Who.named(entry.who or "self"),
        **{deed: getattr(entry, deed) or 0 for deed in DEEDS},
    )


def _likeness(entry: OwnTraitEntry, effects: list[Effect], is_needed: bool) -> Trait:
    """The bots start from how they play this trait."""
    for effect in effects:
        has_plants = effect.plants > 0 or effect.graze > 0
        if effect.when in (When.ATTACKS, When.ATTACKED):
            return Trait.AMBUSH if effect.when == When.ATTACKS else Trait.HORNS
        if (has_plants or effect.meat) and effect.who in (Who.LEFT, Who.RIGHT):
            return Trait.COOPERATION
        if has_plants and effect.who == Who.SELF:
            return Trait.FORAGING if effect.when == When.GRAZES else Trait.LONG_NECK
        if effect.meat and effect.who == Who.SELF:
            return Trait.SCAVENGER
        if max(effect.population, effect.size, effect.cards, effect.new_species) > 0:
            return Trait.FERTILE
    by_numbers = {
        Trait.PACK_HUNTING: entry.attack_size > 0,
        Trait.CLIMBING: entry.attacker_needs,
        Trait.HARD_SHELL: entry.defence_size > 0,
        Trait.FAT_TISSUE: entry.spared,
        Trait.AMBUSH: is_needed,
    }
    return next((trait for trait, is_like in by_numbers.items() if is_like), Trait.BLANK)

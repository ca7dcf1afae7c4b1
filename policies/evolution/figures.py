"""What Dinobot's printed sheet must say of the rules that it plays under."""

from policies.evolution.judging import usual_food_card
from sim.evolution.cards import food_of, trait_of
from sim.evolution.files.words import trait_word
from sim.evolution.moves import Kind, card_of, kind_of, place_of, side_of
from sim.evolution.rules import Rules, own_trait
from sim.evolution.traits import Family
from sim.evolution.view import View
from sim.files import Document
from sim.jit import contains, members

COLOURS = {"en": Family.words(), "fr": ["rouge", "jaune", "vert", "bleu"]}
OWN_TRAIT = {
    "en": " {name} is {colour}, and is otherwise played like {like}.",
    "fr": " {name} est {colour}, et se joue par ailleurs comme {like}.",
}
WORDS = {
    "en": {
        "species": "species {place} from the left",
        "ends": ["the left end", "the right end"],
        "spends": "{whom}, discarding {card}",
        "plays": "{card} on {whom}",
    },
    "fr": {
        "species": "l'espèce {place} depuis la gauche",
        "ends": ["le bout gauche", "le bout droit"],
        "spends": "{whom}, en défaussant {card}",
        "plays": "{card} sur {whom}",
    },
}


def title(rules: Rules, trait: int) -> str:
    return trait_word(rules, trait).replace("_", " ").title()


def option_words(view: View, rules: Rules, move: int, language: str) -> str:
    """An option in a few words, for the worked turn."""
    kind, words = kind_of(move), WORDS[language]
    whom = str(words["species"]).format(place=place_of(move) + 1)
    if kind > Kind.TRAIT:
        return whom if kind in (Kind.GRAZE, Kind.ATTACK) else ""
    card = f"{title(rules, trait_of(card_of(move)))} {food_of(card_of(move))}"
    if kind == Kind.SPECIATE:
        whom = words["ends"][side_of(move)]
    text = str(words["plays" if kind == Kind.TRAIT else "spends"]).format(whom=whom, card=card)
    return card if kind == Kind.FOOD else text


def figures(rules: Rules, language: str) -> Document:
    own_traits = "".join(
        OWN_TRAIT[language].format(
            name=title(rules, trait),
            colour=COLOURS[language][family],
            like=title(rules, own_trait(rules, trait).likeness),
        )
        for trait in members(rules.own_traits)
        for family in Family
        if contains(rules.families[family], trait)
    )
    return {"usual_food_card": usual_food_card(rules), "own_traits": own_traits.strip()}

"""What Dinobot's printed sheet must say of the rules that it plays under."""

from policies.evolution.criteria import usual_food_card
from sim.evolution.files.words import trait_word
from sim.evolution.rules import Rules, own_trait
from sim.evolution.traits import Family
from sim.files import Document
from sim.jit import contains, members

COLOURS = {"en": Family.words(), "fr": ["rouge", "jaune", "vert", "bleu"]}
OWN_TRAIT = {
    "en": " {name} is {colour}, and is otherwise played like {like}.",
    "fr": " {name} est {colour}, et se joue par ailleurs comme {like}.",
}


def figures(rules: Rules, language: str) -> Document:
    def title(trait: int) -> str:
        return trait_word(rules, trait).replace("_", " ").title()

    own_traits = "".join(
        OWN_TRAIT[language].format(
            name=title(trait),
            colour=COLOURS[language][family],
            like=title(own_trait(rules, trait).likeness),
        )
        for trait in members(rules.own_traits)
        for family in Family
        if contains(rules.families[family], trait)
    )
    return {"usual_food_card": usual_food_card(rules), "own_traits": own_traits}

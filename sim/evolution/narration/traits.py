"""What each trait does, in a line that fits on its card."""

from sim.evolution.files.words import trait_word
from sim.evolution.rules import Rules
from sim.evolution.traits import Trait
from sim.files import Document

TEXTS = {
    Trait.AMBUSH: "Warning Call does not stop it.",
    Trait.BURROWING: "Safe once it is fully fed.",
    Trait.CARNIVORE: "Attacks smaller species for meat. Never eats plants.",
    Trait.CLIMBING: "Only a climber can attack it.",
    Trait.COOPERATION: "After each meal, its right neighbour gets {r.cooperation_food} too.",
    Trait.DEFENSIVE_HERDING: "Only a greater population can attack it.",
    Trait.FAT_TISSUE: "Stores spare food for the next round.",
    Trait.FERTILE: "+{r.fertile_population} population before feeding, if the lake has plants.",
    Trait.FORAGING: "+{r.foraging_plants} with each meal of plants.",
    Trait.HARD_SHELL: "+{r.hard_shell_size} size in defence.",
    Trait.HORNS: "Its attacker loses {r.horns_damage} population.",
    Trait.INTELLIGENCE: "A card buys {r.intelligence_plants} plants, or ignores a defence.",
    Trait.LONG_NECK: "Takes {r.long_neck_plants} from the bank before feeding.",
    Trait.PACK_HUNTING: "Adds its population to its size in attack.",
    Trait.SCAVENGER: "Takes {r.scavenger_meat} meat after any attack.",
    Trait.SYMBIOSIS: "Safe while its right neighbour is larger.",
    Trait.WARNING_CALL: "Its neighbours are safe, except from Ambush.",
    Trait.BLANK: "Does nothing.",
}


def trait_name(rules: Rules, trait: int) -> str:
    return trait_word(rules, trait).replace("_", " ").title()


def trait_text(rules: Rules, document: Document, trait: int) -> str:
    """An own trait without a text shows its keys."""
    if trait in TEXTS:
        return TEXTS[Trait(trait)].format(r=rules)
    entry = document["traits"][trait_word(rules, trait)]
    parts = [{key: one for key, one in entry.items() if key not in ("family", "effects")}]
    spelled = (
        ", ".join(f"{key} {value}".removesuffix(" True") for key, value in part.items() if value)
        for part in [*parts, *entry.get("effects", ())]
    )
    return entry.get("text") or "; ".join(filter(None, spelled)).replace("_", " ")

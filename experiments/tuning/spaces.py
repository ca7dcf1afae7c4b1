"""What the tuner may change. A candidate is a dictionary of options for the policy."""

import copy
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol

from policies.dinobot.policy import Dinobot
from policies.dinobot.records import SPECIAL_ACTION
from policies.plugins.policy import Plugin
from policies.plugins.settings import Parameter, declared_parameters
from policies.policy import Policy
from sim.errors import InputError, known, normal
from sim.files import Document

# What a person can still run from paper.
MOST_CRITERIA, MOST_ACTIONS = 5, 5
FEWEST_CARDS, MOST_CARDS = 6, 12

Edit = Callable[[Document, Random], None]


class Space(Protocol):
    start: Document

    def edited(self, candidate: Document, random: Random) -> Document:
        """A neighbour of a candidate."""

    def drawn(self, random: Random) -> Document:
        """Any candidate at all."""

    def length(self, candidate: Document) -> int:
        """The lines that it would take on paper."""

    def differences(self, candidate: Document) -> list[Document]:
        """What has changed from the start, in words."""


def space_of(policy: Policy, only: Sequence[str], may_change_privileges: bool) -> Space:
    if isinstance(policy, Dinobot):
        return SheetSpace(policy, only, may_change_privileges)
    if isinstance(policy, Plugin):
        return ParameterSpace(policy, only)
    raise InputError(f"tune needs a Dinobot or a plug-in with PARAMETERS, not {policy.label}")


def _difference(part: str, before: object, after: object) -> Document:
    return {"part": part, "before": str(before), "after": str(after)}


class SheetSpace:
    def __init__(self, bot: Dinobot, only: Sequence[str], may_change_privileges: bool) -> None:
        self.repertoire = repertoire = bot.repertoire
        lists, privileges = repertoire.lists.words(), list(repertoire.tunable_seat)
        groups = {"lists": lists, "switches": repertoire.switches.words()}
        parts = ["deck", *groups, *lists, *repertoire.all_switches()]
        chosen = [known(part, parts, "part") for part in only]
        chosen = chosen or ["deck", *groups, *(privileges if may_change_privileges else [])]
        free = {name for part in chosen for name in groups.get(part, [part])}
        self.lists = [name for name in lists if name in free]
        self.switches = {
            key: all_ for key, all_ in repertoire.all_switches().items() if key in free
        }
        self.is_deck_free = "deck" in free
        self.special = repertoire.action_words()[SPECIAL_ACTION]
        self.actions = [word for word in repertoire.action_words() if word != self.special]
        document = bot.document()
        self.start = {f"lists.{name}": document["lists"][name] for name in self.lists}
        self.start |= {
            key: document[key] for key in [*self.switches, *["deck"] * self.is_deck_free]
        }
        edits: list[tuple[Edit, float]] = [
            (self._edit_list, 0.7 * len(self.lists)),
            (self._edit_switch, 0.6 * len(self.switches)),
            (self._edit_every_card, 3.0 * self.is_deck_free),
            (self._edit_one_card, 1.5 * self.is_deck_free),
        ]
        self._edits, self._weights = [edit for edit, _ in edits], [weight for _, weight in edits]

    def edited(self, candidate: Document, random: Random) -> Document:
        changed = copy.deepcopy(candidate)
        random.choices(self._edits, self._weights)[0](changed, random)
        return changed

    def _edit_switch(self, candidate: Document, random: Random) -> None:
        switch = random.choice(list(self.switches))
        candidate[switch] = random.choice(self.switches[switch])

    def _edit_list(self, candidate: Document, random: Random) -> None:
        """Drop a criterion, or put one in. The head of a list matters most, so it is favoured."""
        name = random.choice(self.lists)
        criteria, criterion = (
            candidate[f"lists.{name}"],
            random.choice(self.repertoire.criteria_for(name)),
        )
        longest = max(len(criteria), MOST_CRITERIA)
        if criterion in criteria:
            criteria.remove(criterion)
            if random.random() < 0.5:
                return
        criteria.insert(random.choice([0, random.randint(0, len(criteria))]), criterion)
        del criteria[longest:]

    def _ordinary_cards(self, candidate: Document) -> list[Document]:
        return [card for card in candidate["deck"] if card["actions"] != [self.special]]

    def _edit_every_card(self, candidate: Document, random: Random) -> None:
        """One edit on many cards, since a single card's effect is hard to see."""
        cards = self._ordinary_cards(candidate)
        cards = random.sample(cards, random.choice([len(cards), (len(cards) + 1) // 2]))
        self._edit_actions(cards, random)

    def _edit_actions(self, cards: list[Document], random: Random) -> None:
        old = random.choice(random.choice(cards)["actions"])
        new, place = random.choice(self.actions), random.choice([0, 0, 1, 2, 3])
        how = random.choice(["replace", "remove", "insert", "overwrite", "move"])
        for card in cards:
            actions = card["actions"]
            longest = max(len(actions), MOST_ACTIONS)
            if how == "replace":
                actions[:] = [new if action == old else action for action in actions]
            elif how == "remove":
                actions[:] = [action for action in actions if action != old] or actions
            elif how == "insert":
                actions.insert(place, new)
            elif how == "overwrite":
                actions[min(place, len(actions) - 1)] = new
            elif old in actions:
                actions.remove(old)
                actions.insert(random.choice([0, len(actions)]) if place else 0, old)
            del actions[longest:]

    def _edit_one_card(self, candidate: Document, random: Random) -> None:
        deck, cards = candidate["deck"], self._ordinary_cards(candidate)
        how = random.choice(["actions", "actions", "arrow", "remove", "copy", "special"])
        if how == "actions":
            self._edit_actions([random.choice(cards)], random)
        elif how == "arrow":
            random.choice(deck)["arrow"] = random.choice(self.repertoire.arrows.words())
        elif how == "remove" and len(deck) > FEWEST_CARDS and len(cards) > 1:
            deck.remove(random.choice(deck))
        elif how == "copy" and len(deck) < MOST_CARDS:
            deck.insert(0, copy.deepcopy(random.choice(cards)))
        elif how == "special" and len(cards) < len(deck):
            deck[:] = cards + [
                copy.deepcopy(card) for card in cards[: max(FEWEST_CARDS - len(cards), 0)]
            ]
        elif how == "special" and len(deck) < MOST_CARDS:
            deck.append({"arrow": cards[0]["arrow"], "actions": [self.special]})

    def drawn(self, random: Random) -> Document:
        candidate: Document = {
            key: random.choice(choices) for key, choices in self.switches.items()
        }
        for name in self.lists:
            allowed = self.repertoire.criteria_for(name)
            length = random.randint(1, min(len(allowed), MOST_CRITERIA))
            candidate[f"lists.{name}"] = random.sample(allowed, length)
        if self.is_deck_free:
            arrows, count = self.repertoire.arrows.words(), random.randint(FEWEST_CARDS, MOST_CARDS)
            hands = [random.choices(self.actions, k=MOST_ACTIONS) for _ in range(count)]
            hands[-1] = random.choice([hands[-1], [self.special]])
            candidate["deck"] = [
                {"arrow": random.choice(arrows), "actions": hand} for hand in hands
            ]
        return candidate

    def length(self, candidate: Document) -> int:
        criteria = sum(len(candidate[f"lists.{name}"]) for name in self.lists)
        return criteria + len(candidate.get("deck", []))

    def differences(self, candidate: Document) -> list[Document]:
        rows = []
        for key, before in self.start.items():
            after = candidate[key]
            if after == before:
                continue
            if key == "deck":
                rows.append(_difference("deck", self._deck_words(before), self._deck_words(after)))
            elif key in self.switches:
                rows.append(_difference(key, before, after))
            else:
                words = (", then ".join(criteria) or "at random" for criteria in (before, after))
                rows.append(_difference(f"{key.removeprefix('lists.')} list", *words))
        return rows

    def _deck_words(self, deck: list[Document]) -> str:
        actions = Counter(action for card in deck for action in card["actions"])
        openings = Counter(card["actions"][0] for card in deck)
        opening, times = openings.most_common(1)[0]
        held = ", ".join(f"{count} {action}" for action, count in actions.most_common())
        return f"{len(deck)} cards with {held}; {times} open with {opening}"


class ParameterSpace:
    def __init__(self, plugin: Plugin, only: Sequence[str]) -> None:
        declared = declared_parameters(plugin.function)
        ranged = {normal(name): one for name, one in declared.items() if one.low is not None}
        if not ranged:
            raise InputError(
                f"{plugin.label} has nothing to tune: declare PARAMETERS = "
                "{'name': (default, low, high)} beside its function"
            )
        chosen = [known(name, ranged, "parameter") for name in only] or list(ranged)
        self.parameters = {name: ranged[name] for name in chosen}
        values = {normal(name): value for name, value in plugin.settings["parameters"].items()}
        self.start = {name: values[name] for name in chosen}

    def edited(self, candidate: Document, random: Random) -> Document:
        names = list(self.parameters)
        scale, changed = random.choice([0.5, 0.2, 0.05]), dict(candidate)
        for name in random.choice([names, [random.choice(names)]]):
            one: Any = self.parameters[name]
            spread = scale * (one.high - one.low)
            step = random.gauss(0, spread if isinstance(one.default, float) else max(spread, 1))
            changed[name] = _within(one, candidate[name] + step)
        return changed

    def drawn(self, random: Random) -> Document:
        ranges: dict[str, Any] = self.parameters
        return {
            name: _within(one, random.uniform(one.low, one.high)) for name, one in ranges.items()
        }

    def length(self, candidate: Document) -> int:
        return 0

    def differences(self, candidate: Document) -> list[Document]:
        changed = [name for name in self.start if candidate[name] != self.start[name]]
        return [_difference(name, self.start[name], candidate[name]) for name in changed]


def _within(parameter: Parameter, value: float) -> Any:
    bounds: Any = parameter
    rounded = float(f"{value:.4g}") if isinstance(parameter.default, float) else round(value)
    return type(parameter.default)(min(max(rounded, bounds.low), bounds.high))

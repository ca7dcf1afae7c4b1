"""The edits that the tuner makes to a Dinobot, within what a person can still run from paper."""

import copy
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random

from experiments.studies.tune.spaces import difference
from policies.dinobot.conditions import Clause, clauses_of, condition_text
from policies.dinobot.file import is_special
from policies.dinobot.lines import DO, PREFER, Item, items_of
from policies.dinobot.policy import Dinobot
from policies.dinobot.records import SPECIAL_ACTION
from sim.errors import InputError, known, located, normal, quoted
from sim.files import Document

MOST_LINES, MOST_ACTIONS, MOST_CONDITIONS = 5, 5, 6
FEWEST_CARDS, MOST_CARDS = 6, 12
# Of win rate: what each condition must earn, and with --shorter each line and card.
CONDITION_COST, LINE_COST = 0.002, 0.004
RAREST_LINE = 0.01  # times a game that it narrows the options

Edit = Callable[[Document, Random], None]


class SheetSpace:
    def __init__(
        self,
        bot: Dinobot,
        only: Sequence[str] = (),
        *,
        may_change_privileges: bool = False,
        keep: Sequence[str] = (),
        is_shorter: bool = False,
        may_drop_actions: bool = False,
    ) -> None:
        self._bot, self._is_shorter = bot, is_shorter
        self.spec = spec = bot.spec
        lists, privileges = spec.lists.words(), list(spec.tunable_seat)
        groups = {"lists": lists, "switches": list(spec.switches)}
        parts = ["deck", *groups, *lists, *spec.all_switches()]
        chosen = [known(part, parts, "part") for part in only]
        chosen = chosen or ["deck", *groups, *(privileges if may_change_privileges else [])]
        free = {name for part in chosen for name in groups.get(part, [part])}
        self.lists = [name for name in lists if name in free]
        self.switches = {key: one for key, one in spec.all_switches().items() if key in free}
        self.is_deck_free = "deck" in free
        self.special = spec.action_words()[SPECIAL_ACTION]
        self.actions = [word for word in spec.action_words() if word != self.special]
        document = bot.document()
        self.start = {f"lists.{name}": document["lists"][name] for name in self.lists}
        self.start |= {
            key: document[key] for key in [*self.switches, *(["deck"] if self.is_deck_free else [])]
        }
        # The kinds of action that must stay in the deck, and in use.
        self.alive = set() if may_drop_actions else self._kinds(self.start)
        self._kept_cards: list[Document] = []
        self._kept_lines: list[tuple[str, Item]] = []
        for text in keep:
            with located(f"--keep {quoted(text)}"):
                self._keep(normal(str(text)))
        places = len(self.lists) + 4 * self.is_deck_free
        edits: list[tuple[Edit, float]] = [
            (self._edit_list, 0.7 * len(self.lists)),
            (self._edit_switch, 0.6 * len(self.switches)),
            (self._edit_every_card, 3.0 * self.is_deck_free),
            (self._edit_one_card, 1.5 * self.is_deck_free),
            (self._add_conditional_line, 0.15 * len(self.lists)),
            (self._condition_an_action, 2.5 * self.is_deck_free),
            (self._edit_condition, 0.15 * places),
        ]
        self._edits, self._weights = [edit for edit, _ in edits], [weight for _, weight in edits]

    def _keep(self, text: str) -> None:
        deck, (name, dot, word) = self._bot.settings["deck"], text.partition(".")
        if card := re.fullmatch(r"(?:card[_:=.]?)?([0-9]{1,3})", text):
            if not 1 <= int(card[1]) <= len(deck):
                raise InputError(f"its cards are numbered from 1 to {len(deck)}")
            self._kept_cards.append(deck[int(card[1]) - 1])
        elif dot:
            lines = self._bot.lists[known(name, self._bot.lists, "list")]
            word = known(word, [line.word for line in lines], "line")
            self._kept_lines += [(name, line) for line in lines if line.word == word]
        else:
            raise InputError("give a card's number, such as 3, or a line as LIST.CRITERION")

    @staticmethod
    def _kinds(candidate: Document) -> set[str]:
        return {one.word for card in candidate.get("deck", ()) for one in items_of(card["actions"])}

    def _rows(self, candidate: Document) -> list[tuple[list[str | Document], str]]:
        """Each list and each card that may change, with the key of its items' words."""
        rows = [(candidate[f"lists.{name}"], PREFER) for name in self.lists]
        return rows + [(card["actions"], DO) for card in self._free_cards(candidate)]

    def _free_cards(self, candidate: Document) -> list[Document]:
        return [
            card
            for card in candidate.get("deck", ())
            if not is_special(self.spec, card["actions"]) and card not in self._kept_cards
        ]

    def _conditions(self, candidate: Document) -> list[Item]:
        found = (one for row, _ in self._rows(candidate) for one in items_of(row) if one.when)
        return list(dict.fromkeys(found))

    def _allows(self, candidate: Document) -> bool:
        lists = {name: items_of(candidate[f"lists.{name}"]) for name in self.lists}
        deck = (self._bot.settings | candidate)["deck"]
        most = max(MOST_CONDITIONS, len(self._conditions(self.start)))
        return (
            all(len(set(lines)) == len(lines) for lines in lists.values())
            and all(line in lists.get(name, [line]) for name, line in self._kept_lines)
            and all(card in deck for card in self._kept_cards)
            and not all(is_special(self.spec, card["actions"]) for card in deck)
            and self.alive <= self._kinds(candidate)
            and len(self._conditions(candidate)) <= most
        )

    def edited(self, candidate: Document, random: Random) -> Document:
        changed = copy.deepcopy(candidate)
        random.choices(self._edits, self._weights)[0](changed, random)
        return changed if self._allows(changed) else candidate

    def _edit_switch(self, candidate: Document, random: Random) -> None:
        switch = random.choice(list(self.switches))
        candidate[switch] = random.choice(self.switches[switch])

    def _edit_list(self, candidate: Document, random: Random, when: str | None = None) -> None:
        """Drop a line, or put one in. The head of a list matters most, so it is favoured."""
        name = random.choice(self.lists)
        lines, word = (
            items_of(candidate[f"lists.{name}"]),
            random.choice([*self._bot.criteria[name]]),
        )
        longest, old = max(len(lines), MOST_LINES), [line for line in lines if line.word == word]
        lines = [line for line in lines if line not in old[:1]]
        if when or not old or random.random() < 0.5:
            line = old[0] if old and not when else Item(word, when)
            lines.insert(random.choice([0, random.randint(0, len(lines))]), line)
        candidate[f"lists.{name}"] = [line.written(PREFER) for line in lines[:longest]]

    def _some_condition(self, random: Random) -> str:
        usual = {name: one.mark.usual for name, one in self.spec.quantities.items()}
        name = random.choice([name for name, values in usual.items() if values])
        sign = "=" if len(usual[name]) == 2 else random.choice(["<=", ">="])
        return str(Clause(name, sign, random.choice(usual[name])))

    def _add_conditional_line(self, candidate: Document, random: Random) -> None:
        self._edit_list(candidate, random, self._some_condition(random))

    def _condition_an_action(self, candidate: Document, random: Random) -> None:
        """On every card at once: wherever it stands, or as a new first action."""
        new = Item(random.choice(self.actions), self._some_condition(random))
        comes_first = random.random() < 0.5
        for card in self._free_cards(candidate):
            actions, longest = items_of(card["actions"]), max(len(card["actions"]), MOST_ACTIONS)
            if comes_first:
                actions = [new, *actions][:longest]
            else:
                actions = [new if one == Item(new.word) else one for one in actions]
            card["actions"] = [one.written(DO) for one in actions]

    def _edit_condition(self, candidate: Document, random: Random) -> None:
        """Lift one, move its number or give it a second part, wherever it stands."""
        if not (conditions := self._conditions(candidate)):
            return
        old, quantities = random.choice(conditions), self.spec.quantities
        *others, last = clauses_of(old.when, list(quantities))
        step = random.choice([-1, 1]) * quantities[last.quantity].mark.usual.step
        moved = condition_text([*others, last._replace(number=last.number + step)])
        second = condition_text(others) or f"{last} and {self._some_condition(random)}"
        new = Item(old.word, random.choice([None, moved, moved, second]))
        for row, key in self._rows(candidate):
            row[:] = [(new if one == old else one).written(key) for one in items_of(row)]

    def _edit_every_card(self, candidate: Document, random: Random) -> None:
        """One edit on many cards, since a single card's effect is hard to see."""
        if cards := self._free_cards(candidate):
            some = random.sample(cards, random.choice([len(cards), (len(cards) + 1) // 2]))
            self._edit_actions(candidate, some, random)

    def _edit_actions(self, candidate: Document, cards: list[Document], random: Random) -> None:
        old, place = random.choice(random.choice(cards)["actions"]), random.choice([0, 0, 1, 2, 3])
        conditional = [one for one in self._conditions(candidate) if one.word in self.actions]
        new = random.choice([*self.actions, *(one.written(DO) for one in conditional)])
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
        deck, cards = candidate["deck"], self._free_cards(candidate)
        how = random.choice(["actions", "actions", "arrow", "remove", "copy", "special"])
        if how == "actions" and cards:
            self._edit_actions(candidate, [random.choice(cards)], random)
        elif how == "arrow":
            random.choice(deck)["arrow"] = random.choice(self.spec.arrows.words())
        elif how == "remove" and len(deck) > FEWEST_CARDS:
            deck.remove(random.choice(deck))
        elif how == "copy" and cards and len(deck) < MOST_CARDS:
            deck.append(copy.deepcopy(random.choice(cards)))
        elif (
            how == "special"
            and self.special not in self._kinds(candidate)
            and len(deck) < MOST_CARDS
        ):
            deck.append({"arrow": deck[0]["arrow"], "actions": [self.special]})

    def cost(self, candidate: Document) -> float:
        lines = sum(len(candidate[f"lists.{name}"]) for name in self.lists)
        length = (lines + len(candidate.get("deck", []))) * self._is_shorter
        parts = sum(1 + str(one.when).count(" and ") for one in self._conditions(candidate))
        return LINE_COST * length + CONDITION_COST * parts

    def pruned(self, candidate: Document, counts: Mapping[str, int], games: int) -> Document:
        """Without the lines that hardly ever cut an option, in games with these counts."""
        return candidate | {
            f"lists.{name}": [
                line.written(PREFER)
                for line in items_of(candidate[f"lists.{name}"])
                if counts[f"{name}.{line}.narrowed"] >= RAREST_LINE * games
                or (name, line) in self._kept_lines
            ]
            for name in self.lists
        }

    def differences(self, candidate: Document) -> list[Document]:
        rows = []
        for key, before in self.start.items():
            after = candidate[key]
            if after == before:
                continue
            if key == "deck":
                rows.append(difference("deck", _deck_words(before), _deck_words(after)))
            elif key in self.switches:
                rows.append(difference(key, before, after))
            else:
                words = (
                    ", then ".join(map(str, items_of(one))) or "at random"
                    for one in (before, after)
                )
                rows.append(difference(f"{key.removeprefix('lists.')} list", *words))
        return rows


def _deck_words(deck: list[Document]) -> str:
    cards = [items_of(card["actions"]) for card in deck]
    actions = Counter(action for card in cards for action in card)
    opening, times = Counter(card[0] for card in cards).most_common(1)[0]
    held = ", ".join(f"{count} {action}" for action, count in actions.most_common())
    return f"{len(deck)} cards with {held}; {times} open with {opening}"

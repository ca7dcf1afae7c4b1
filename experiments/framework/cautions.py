"""Warns that a learned player is playing under rules that it never learned."""

from experiments.repeat import rules_flags
from experiments.shell import command_line
from policies.expert.policy import Learned
from policies.policy import Policy
from sim.rulebook import Rulebook, RulesSource, whole_rules

MOST_KEYS_NAMED = 3


def stale_learning(policy: Policy, rulebook: Rulebook, file: RulesSource = None) -> str | None:
    """`file` is what the rules were made from, for the command that adapts the player."""
    if not isinstance(policy, Learned) or policy.weights is None:
        return None
    learned = whole_rules(rulebook.game, policy.weights.facts.rules, policy.label)
    keys = list(rulebook.changes_from(learned.document) | learned.changes_from(rulebook.document))
    if not keys:
        return None
    named = ", ".join(keys[:MOST_KEYS_NAMED])
    named += f" and {len(keys) - MOST_KEYS_NAMED} more" if len(keys) > MOST_KEYS_NAMED else ""
    source = policy.settings[policy.weights_key]
    words = ["dinolab", "train", rulebook.game.file or rulebook.game.name, "--from", source]
    words += [*rules_flags(rulebook, file), "--games", "300k", "--out", "adapted"]
    return (
        f"{source} learned under other rules, which differ in {named}, so it may misplay these. "
        f"To adapt it, run: {command_line(words)}"
    )

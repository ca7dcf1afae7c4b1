"""The policies of one study. Each has a label of its own, and is loaded once."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from experiments.framework.options import Policies
from policies.loading import PolicySource, is_shipped, load_policy, stored_policy
from policies.plugins.coded import code_of
from policies.plugins.policy import Plugin
from policies.policy import Policy
from sim.files import Document
from sim.rulebook import Rulebook


def flattened(sources: Iterable[Policies]) -> list[PolicySource]:
    """Policies may be given one by one or as a list."""
    flat: list[Any] = []
    for given in sources:
        flat += given if isinstance(given, list | tuple) else [given]
    return flat


class Roster:
    def __init__(self, rulebook: Rulebook, stored: list[Document], folder: Path) -> None:
        """`stored` has the policies that the study's folder was begun with, if it was."""
        self._rulebook, self._folder = rulebook, folder
        self._stored = {entry["label"]: entry for entry in stored}
        self._named: dict[str, Policy] = {}
        self.policies: list[Policy] = []
        # The labels of shipped policies that have changed since, and so play as stored.
        self.outdated: list[str] = []

    def add(self, source: PolicySource) -> Policy:
        if isinstance(source, str | Path):
            policy = self._named[str(source)] = self._named.get(str(source)) or self._loaded(source)
        else:
            policy = self._loaded(source)
        self.policies.append(policy)
        return policy

    def _loaded(self, source: PolicySource) -> Policy:
        policy = self._numbered(load_policy(self._rulebook.game, source))
        entry = self._stored.get(policy.label)
        if entry and entry["policy"] != Plugin.kind and is_shipped(source):
            before = stored_policy(policy.game, entry, self._folder)
            if before.identity() != policy.identity():
                self.outdated.append(policy.label)
                policy = before
        policy.role(self._rulebook)  # refuses a seat option that these rules lack
        return policy

    def _numbered(self, policy: Policy) -> Policy:
        """One label stands for one policy, so a namesake gets a number."""
        name, number = policy.label, 1
        while any(one.label == policy.label and not _same(one, policy) for one in self.policies):
            number += 1
            policy = dataclasses.replace(policy, label=f"{name} ({number})")
        return policy

    def fingerprints(self) -> dict[str, str]:
        return {one.label: own for one in self.policies if (own := one.fingerprint())}

    def entries(self) -> list[Document]:
        """As a manifest holds them."""
        return [{"label": policy.label, **policy.stored_document()} for policy in self.policies]


def _same(one: Policy, other: Policy) -> bool:
    first, second = code_of(one), code_of(other)
    if first and second and first.function != second.function and first.stamp != second.stamp:
        return False
    return one.identity() == other.identity()

"""Turns whatever names a policy (a word, a file, a function) into a `Policy`."""

import copy
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import policies
from policies.dinobot.file import settings_model
from policies.dinobot.policy import Dinobot
from policies.dinobot.repertoire import repertoire_of
from policies.greedy import Greedy
from policies.plugins.handle import Handle
from policies.plugins.policy import Plugin
from policies.plugins.settings import PluginFile, plugin_settings
from policies.policy import Policy
from policies.random import Random
from policies.search import Search, SearchSettings
from sim.errors import InputError, known, located, normal, quoted
from sim.files import Document, expanded, read_document, tidy
from sim.game import Game
from sim.options import options_text, overlaid, parse_options, split_items, with_changes
from sim.schema import Section, as_text, validate, without_header

PolicySource = str | Path | Callable[..., int] | Handle | Policy
KINDS: dict[str, type[Policy]] = {
    cls.kind: cls for cls in (Random, Greedy, Dinobot, Search, Plugin)
}
LABEL_WITH_OPTIONS = re.compile(r"(.*?):([\w. -]+=.*)", re.DOTALL)
FILE_NAME = re.compile(r"(.*?\.(py|toml|json))(?::(.*))?", re.IGNORECASE | re.DOTALL)


def named_files(game: Game) -> dict[str, Path]:
    """The policy files that ship with the lab, by name."""
    folders = (Path(folder, game.name, "named") for folder in policies.__path__)
    return {file.stem: file for folder in folders for file in sorted(folder.glob("*.toml"))}


def policy_names(game: Game) -> list[str]:
    return ["random", "greedy", *named_files(game), "search"]


def load_policy(game: Game, source: PolicySource) -> Policy:
    if isinstance(source, Policy):
        return source
    if isinstance(source, str | Path):
        return _from_text(game, str(source))
    if not isinstance(source, Handle) and not callable(source):
        raise InputError(f"{quoted(source)} is not a policy: give a name, a file or a function")
    handle = source if isinstance(source, Handle) else Handle(source, None, {})
    name = getattr(handle.function, "__name__", type(handle.function).__name__)
    label = handle.name or name + options_text(handle.options)
    options = tidy(handle.options, label)
    return from_document(game, label, {"policy": "plugin"}, options, handle.function)


def _from_text(game: Game, text: str) -> Policy:
    file = FILE_NAME.fullmatch(text)
    if file is None:
        name, _, options = text.partition(":")
        name = known(name, policy_names(game), "policy")
        shipped = named_files(game).get(name)
        document = read_document(shipped) if shipped else {"policy": name}
    elif file[2].lower() == "py":
        function, _, options = (file[3] or "").partition(":")
        if "=" in function:
            function, options = "", file[3]
        document = {"policy": "plugin", "file": file[1], "function": function.strip() or "choose"}
    else:
        document, options = read_document(Path(file[1])), file[3] or ""
        if isinstance(document.get("file"), str):
            document["file"] = str(Path(file[1]).parent / expanded(document["file"]))
    with located(text):
        changes = parse_options(options)
    return from_document(game, text, document, changes)


def varied(policy: Policy, options: Mapping[str, Any]) -> Policy:
    """The same policy with some options changed. Its label is a text that names it again."""
    label = _label_with(policy.label, options)
    document = (
        {**policy.document(), "file": None} if isinstance(policy, Plugin) else policy.document()
    )
    changed = from_document(
        policy.game, label, document, options, getattr(policy, "function", None)
    )
    if isinstance(policy, Plugin):
        kept = {key: value for key, value in policy.settings.items() if key != "parameters"}
        changed.settings.update(kept)
    return changed


def _label_with(label: str, options: Mapping[str, Any]) -> str:
    parts = LABEL_WITH_OPTIONS.fullmatch(label)
    if parts is None:
        return label + options_text(options)
    kept = [item for item in split_items(parts[2]) if normal(item.partition("=")[0]) not in options]
    return f"{parts[1]}:{','.join([*kept, options_text(options, '')]).strip(',')}"


def from_document(
    game: Game,
    label: str,
    document: Document,
    options: Mapping[str, Any] | None = None,
    function: Callable[..., int] | None = None,
) -> Policy:
    """A policy from the contents of a policy file. What it leaves out takes the default."""
    body = copy.deepcopy(without_header(document, game.name, label))
    with located(label):
        kind = known(as_text(body.pop("policy", "dinobot")), KINDS, "policy")
    seat_keys, options = list(game.seat_options.model_fields), dict(options or {})
    model = _settings_model(game, kind)
    body = overlaid(copy.deepcopy(_defaults(game, kind)), body)
    with located(label):
        for key in body:
            known(key, [*seat_keys, *model.model_fields], "key")
        if kind == "plugin" and isinstance(body.get("parameters", {}), dict):
            given = {key: options.pop(key) for key in list(options) if key not in seat_keys}
            body["parameters"] = {**tidy(body.get("parameters", {}), label), **given}
        body = with_changes(body, options, "option")
    seat = validate(
        game.seat_options, {key: body.pop(key) for key in seat_keys}, label
    ).model_dump()
    settings = validate(model, body, label)
    if isinstance(settings, PluginFile):
        with located(label):
            function, full = plugin_settings(function, settings, seat_keys)
        return Plugin(label=label, game=game, seat=seat, settings=full, function=function)
    policy = KINDS[kind](label=label, game=game, seat=seat, settings=settings.model_dump())
    for key, value in policy.required_seat().items():
        if seat[key] != value:
            raise InputError(f"{label}: Dinobot's cards need {options_text({key: value}, '')}")
    return policy


def _settings_model(game: Game, kind: str) -> type[Section]:
    if kind == "dinobot":
        return settings_model(repertoire_of(game))
    models: dict[str, type[Section]] = {"search": SearchSettings, "plugin": PluginFile}
    return models.get(kind, Section)


@cache
def _defaults(game: Game, kind: str) -> Document:
    defaults = game.seat_options().model_dump()
    if kind == "search":
        return defaults | SearchSettings().model_dump()
    if kind == "dinobot":
        shipped = without_header(read_document(named_files(game)["dinobot"]), game.name, kind)
        return defaults | {key: value for key, value in shipped.items() if key != "policy"}
    return defaults

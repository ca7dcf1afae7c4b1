"""Checks documents against pydantic models, and words what is wrong with them."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from sim.errors import InputError, known, normal, quoted
from sim.files import Document

FORMAT = 1
MOST_FAULTS_SHOWN = 3


class Section(BaseModel):
    """A table of a document. It accepts no key that it does not know."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if isinstance(given, dict):
            fields = cls.model_fields
            for key in given:
                known(key, fields, "key")
        return given


SomeSection = TypeVar("SomeSection", bound=Section)


def whole(lowest: int, highest: int, default: Any = ..., about: str | None = None) -> Any:
    """A field that holds a whole number within limits."""
    return Field(default, strict=True, ge=lowest, le=highest, description=about)


def switch(default: Any = ..., about: str | None = None) -> Any:
    """A field that holds true or false."""
    return Field(default, strict=True, description=about)


def one_of(names: Iterable[str], kind: str) -> BeforeValidator:
    """Annotates a text that must spell one of these names."""
    valid = list(names)
    return BeforeValidator(lambda given: known(as_text(given), valid, kind))


def as_text(given: Any) -> str:
    if not isinstance(given, str):
        raise InputError(f"expected a name in quotes, not {quoted(given)}")
    return given


def without_header(document: Document, game: str, source: str) -> Document:
    """Check and drop the `format` and `game` keys that any file may carry."""
    body = dict(document)
    check_format(body.pop("format", FORMAT), source)
    named = body.pop("game", game)
    if not isinstance(named, str) or normal(named) != normal(game):
        raise InputError(f"{source} is for the game {quoted(named)}, not '{game}'")
    return body


def check_format(version: Any, source: str, newest: int = FORMAT) -> None:
    if type(version) is not int or version < 1:
        raise InputError(f"{source}: format must be a whole number from 1, not {quoted(version)}")
    if version > newest:
        raise InputError(
            f"{source} has format {version}, and this Dinolab reads formats up to {newest}. "
            "Upgrade Dinolab to open it."
        )


def validate(model: type[SomeSection], document: Document, source: str) -> SomeSection:
    """The document as its model, or an `InputError` that names `source` and the key."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise InputError(f"{source}: {faults_of(error)}") from None


def faults_of(error: ValidationError) -> str:
    return "; ".join(_worded(fault) for fault in error.errors()[:MOST_FAULTS_SHOWN])


def _worded(fault: Any) -> str:
    path = ".".join(str(part) for part in fault["loc"] if part != "[key]")
    if fault["type"] == "value_error":
        message = str(fault["ctx"]["error"])
    elif fault["type"] == "missing":
        message = "this key is missing"
    elif fault["type"] in ("model_type", "dict_type"):
        message = f"expected keys and their values, not {quoted(fault['input'])}"
    elif fault["type"] in ("too_long", "too_short"):
        message = fault["msg"].replace(" after validation", "").lower()
    else:
        message = f"{fault['msg'].replace('Input should', 'must')}, not {quoted(fault['input'])}"
    return f"{path}: {message}" if path else message

"""A user's function with all that it needs, and its way to another process."""

import copy
import functools
import hashlib
import io
import sys
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from types import FunctionType, MethodType, ModuleType
from typing import Any, Self

import cloudpickle

from policies.plugins.import_scope import ImportScope
from sim.user_code import is_users, plain_function

CACHED = type(functools.cache(len))


@dataclass(frozen=True)
class Bot:
    function: Any
    import_scope: ImportScope | None  # of one that came from a file
    # Alike only for the same code and data. It names compiled code, and is never stored.
    stamp: str

    @classmethod
    def of(cls, function: Callable[..., int], import_scope: ImportScope | None = None) -> Self:
        function = plain_function(function)
        try:
            stamp = hashlib.sha256(packed(function, import_scope)).hexdigest()[:16]
        except Exception:  # pickling runs the user's code, which may raise anything
            stamp = uuid.uuid4().hex[:16]
        return cls(function, import_scope, stamp)

    @property
    def is_object(self) -> bool:
        """Whether it is a class or an instance, which may remember."""
        return not isinstance(self.function, FunctionType)

    def for_one_game(self) -> Callable[..., int]:
        """A new instance of a class, or a copy of an object as it was given."""
        made = self.function() if isinstance(self.function, type) else copy.deepcopy(self.function)
        chooser: Callable[..., int] = made if callable(made) else made.choose
        return chooser

    @property
    def code(self) -> Any:
        """The function that chooses. `PARAMETERS`, `DATA` and `BOTS` stand beside it."""
        if isinstance(self.function, FunctionType | MethodType | functools.partial):
            return self.function
        cls = self.function if isinstance(self.function, type) else type(self.function)
        methods = [vars(base).get(name) for name in ("__call__", "choose") for base in cls.__mro__]
        return next(filter(None, methods), self.function)

    def in_scope(self) -> AbstractContextManager[None]:
        return self.import_scope or nullcontext()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Workers may share no disk with us, so the user's own modules travel whole."""

    import_scope: ImportScope | None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CACHED) and is_users(value.__wrapped__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, FunctionType | type | ModuleType):
            module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
            is_in_scope = self.import_scope and module in self.import_scope.modules.values()
            if module and (is_in_scope or is_users(module)) and module.__name__ in sys.modules:
                cloudpickle.register_pickle_by_value(module)
        return super().reducer_override(value)


def _cached(function: Callable[..., Any], parameters: Any) -> Any:
    return functools.lru_cache(**parameters)(function)


def packed(value: Any, import_scope: ImportScope | None) -> bytes:
    content, registered = io.BytesIO(), cloudpickle.list_registry_pickle_by_value()
    packer = _Packer(content)
    packer.import_scope = import_scope
    with import_scope or nullcontext():
        try:
            packer.dump(value)
        finally:
            for name in cloudpickle.list_registry_pickle_by_value() - registered:
                cloudpickle.unregister_pickle_by_value(sys.modules[name])
    return content.getvalue()

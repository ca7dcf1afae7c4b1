"""Objects that are slow to make, and that one task after another can use."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Generic, TypeVar

Made = TypeVar("Made")


class Reusable(Generic[Made]):
    """Travels with tasks. Each worker makes its own object when it first needs one."""

    def __init__(self, make: Callable[..., Made], *arguments: Any) -> None:
        self._make, self._arguments, self._name = make, arguments, uuid.uuid4()
        with self.borrowed():  # compiles here, once, and not in each worker
            pass

    @contextmanager
    def borrowed(self) -> Iterator[Made]:
        """One that was left halfway is not used again."""
        try:
            made = _idle(self._name).pop()
        except IndexError:
            made = self._make(*self._arguments)
        yield made
        _idle(self._name).append(made)


@lru_cache(maxsize=2)
def _idle(name: uuid.UUID) -> list[Any]:
    return []

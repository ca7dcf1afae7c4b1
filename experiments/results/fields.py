"""A JSON document whose fields are typed attributes."""

import inspect
import math
from typing import Any

import pandas as pd

from sim.files import Document


def plain(value: Any) -> Any:
    """JSON has neither NumPy's numbers nor NaN."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


class Fields:
    """Each field of the JSON is an attribute. One that is declared a DataFrame becomes one."""

    def __init__(self, fields: Document) -> None:
        self._fields: Document = plain(fields)
        declared = self._declared()
        # A table that is younger than a stored result is empty in it.
        tables: Document = {name: [] for name, hint in declared.items() if hint is pd.DataFrame}
        for name, value in (tables | plain(fields)).items():
            setattr(
                self, name, pd.DataFrame(value) if declared.get(name) is pd.DataFrame else value
            )

    @classmethod
    def _declared(cls) -> dict[str, Any]:
        hints = (inspect.get_annotations(base) for base in reversed(cls.__mro__))
        return {name: hint for own in hints for name, hint in own.items()}

    def _add(self, name: str, value: Any) -> None:
        self._fields[name] = value
        setattr(self, name, value)

    def to_dict(self) -> Document:
        """What `--json` prints."""
        document: Document = plain(self._fields)
        return document

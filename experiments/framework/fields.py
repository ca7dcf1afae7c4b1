"""A JSON document whose fields are typed attributes."""

import inspect
from typing import Any

import pandas as pd
from pydantic_core import to_jsonable_python

from sim.files import Document


def plain(value: Any) -> Any:
    """JSON has neither NumPy's numbers nor NaN."""
    return to_jsonable_python(value, inf_nan_mode="null", fallback=lambda number: number.item())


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

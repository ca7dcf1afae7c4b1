"""A bot's file and the modules beside it, kept apart from every other bot's."""

import hashlib
import sys
import threading
from contextlib import redirect_stdout
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from sim.errors import InputError, suggestion
from sim.user_code import OUR_PACKAGES, described, is_users, plain_function

_LOCK = threading.Lock()


class ImportScope:
    """While it is entered, imports find this folder's modules, as they would in a script there."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.modules: dict[str, ModuleType] = {}
        self._depth = 0  # threads may be inside together

    def __reduce__(self) -> tuple[Any, ...]:
        return ImportScope, (self.folder,)

    def __enter__(self) -> None:
        with _LOCK:
            self._depth += 1
            if self._depth == 1:
                self._hidden = {key: sys.modules[key] for key in self.modules if key in sys.modules}
                sys.modules.update(self.modules)
                self._count = len(sys.modules)
                sys.path.insert(0, str(self.folder))

    def __exit__(self, *_: object) -> None:
        with _LOCK:
            self._depth -= 1
            if self._depth == 0:
                sys.path.remove(str(self.folder))
                if len(sys.modules) > self._count:
                    added = list(sys.modules.items())[self._count :]
                    self.modules.update(item for item in added if self._is_own(item[1]))
                for key in self.modules:
                    sys.modules.pop(key, None)
                sys.modules.update(self._hidden)

    def _is_own(self, module: ModuleType) -> bool:
        # A folder without an `__init__.py` has no file, only a path.
        places = getattr(vars(module).get("__spec__"), "submodule_search_locations", None) or ()
        is_bare = not vars(module).get("__file__")
        return is_users(module) or (
            is_bare and any(Path(one).is_relative_to(self.folder) for one in places)
        )

    def hides(self, name: str) -> str | None:
        """The file here that a module of this name would be, if another has been imported."""
        spec = PathFinder.find_spec(name, [str(self.folder)])
        taken = getattr(sys.modules.get(name), "__file__", None)
        if spec and spec.origin and taken and Path(taken).resolve() != Path(spec.origin).resolve():
            return spec.origin
        return None

    def run(self, path: Path, text: str) -> ModuleType:
        module = ModuleType(f"dinolab_plugin_{hashlib.sha256(text.encode()).hexdigest()[:12]}")
        module.__file__ = str(path)
        self.modules[module.__name__] = module
        namesakes = {
            key: one
            for key, one in list(sys.modules.items())
            if is_users(one) and self.hides(key.partition(".")[0])
        }
        for key in namesakes:
            del sys.modules[key]
        # Stale bytecode can survive an edit that is made within a second.
        usual, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with self, redirect_stdout(sys.stderr):
                exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            clashes = [
                f". {file} clashes with Dinolab's own package '{package}': rename it"
                for package in OUR_PACKAGES
                if (file := self.hides(package))
            ]
            raise InputError(
                f"{path} failed to load: {described(error)}{''.join(clashes)}"
            ) from None
        finally:
            sys.dont_write_bytecode = usual
            sys.modules.update(namesakes)
        return module

    def load(self, path: Path, text: str, name: str) -> Any:
        """Run the file, and return its function of that name."""
        module = self.run(path, text)
        function = vars(module).get(name)
        if not callable(getattr(function, "choose", function)):
            found = [key for key, value in vars(module).items() if is_users(plain_function(value))]
            raise InputError(f"{path} has no function '{name}'. {suggestion(name, found)}")
        return function

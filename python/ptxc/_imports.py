"""Puts off work on a package until the program imports it."""

import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class ImportWatcher:
    """A finder for `sys.meta_path` that calls `action` with the name of each of `names`, as soon as
    that module has been run."""

    def __init__(self, names: set[str], action: Callable[[str], None]) -> None:
        self._names = names
        self._action = action

    def find_spec(self, name: str, *arguments: Any) -> ModuleSpec | None:
        if name not in self._names:
            return None
        specs = (other.find_spec(name, *arguments) for other in sys.meta_path if other is not self)
        spec = next(filter(None, specs), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_act(module: ModuleType) -> None:
                execute(module)
                self._action(name)

            spec.loader.exec_module = execute_and_act  # type: ignore[method-assign]
        return spec

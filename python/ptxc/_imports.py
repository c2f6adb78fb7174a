"""Puts off work on a package until the program imports it."""

import importlib.util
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
        self._sought: set[str] = set()

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        # The search comes back here, and so may another finder, as numba-cuda's does. Python holds
        # its import lock meanwhile.
        if name not in self._names or name in self._sought:
            return None
        self._sought.add(name)
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._sought.remove(name)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_act(module: ModuleType) -> None:
                execute(module)
                self._action(name)

            spec.loader.exec_module = execute_and_act  # type: ignore[method-assign]
        return spec

"""Wraps functions of a front end, where it has no hook, and puts them back."""

import functools
import importlib
from collections.abc import Callable, Mapping
from typing import Any

from ._compile import Error

# Takes the front end's own function, and then the arguments of the call.
Wrapper = Callable[..., Any]


def _owner_and_name(place: str) -> tuple[Any, str]:
    module, _, names = place.partition(":")
    *owners, name = names.split(".")
    return functools.reduce(getattr, owners, importlib.import_module(module)), name


def find(place: str) -> Any:
    """Takes "MODULE:NAME", or "MODULE:NAME.NAME"."""
    try:
        return getattr(*_owner_and_name(place))
    except (ImportError, AttributeError) as reason:
        module, _, names = place.partition(":")
        raise Error(
            f"ptxc needs {module}.{names}, which the installed {module.partition('.')[0]} "
            f"does not give ({reason}); use a version that ptxc's docs/front-ends.md names"
        ) from reason


def _wrapped(original: Callable[..., Any], wrapper: Wrapper) -> Callable[..., Any]:
    # Unlike a `partial`, a function binds as a method.
    @functools.wraps(original, updated=())
    def call(*arguments: Any, **keywords: Any) -> Any:
        return wrapper(original, *arguments, **keywords)

    return call


class Patches:
    def __init__(self) -> None:
        self._originals: list[tuple[Any, str, Any]] = []

    def apply(self, wrappers: Mapping[str, Wrapper]) -> None:
        """Changes nothing unless every place exists."""
        originals = {place: find(place) for place in wrappers}
        for place, original in originals.items():
            owner, name = _owner_and_name(place)
            self._originals.append((owner, name, original))
            setattr(owner, name, _wrapped(original, wrappers[place]))

    def undo(self) -> None:
        while self._originals:
            setattr(*self._originals.pop())

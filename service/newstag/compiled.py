"""Loops that numba turns into machine code, once for each installation."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _Compiled(Generic[_Arguments, _Result]):
    """Imports numba at the first call, so that commands which read no text start without it."""

    def __init__(self, function: Callable[_Arguments, _Result]) -> None:
        self._function = function
        update_wrapper(self, function)

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return self._dispatcher(*args, **kwargs)

    @cached_property
    def _dispatcher(self) -> Callable[_Arguments, _Result]:
        import numba

        return numba.njit(cache=True, nogil=True, error_model="numpy")(self._function)

    @property
    def _numba_type_(self) -> Any:
        """Lets one compiled loop call another."""
        return self._dispatcher._numba_type_  # type: ignore[attr-defined]


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """The function runs without the interpreter's lock, and checks no index.

    Its machine code is kept until its own file changes. So it must take what it needs from other
    files as arguments.
    """
    return _Compiled(function)

"""Loops that numba turns into machine code."""

import hashlib
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _Compiled(Generic[_Arguments, _Result]):
    """Imports numba at the first call, so that commands which read no text start without it."""

    def __init__(self, function: Callable[_Arguments, _Result], **options: bool) -> None:
        self._function, self._options = function, options
        update_wrapper(self, function)

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return self._dispatcher(*args, **kwargs)

    @cached_property
    def _dispatcher(self) -> Callable[_Arguments, _Result]:
        from newstag.machine_code import dispatcher

        return dispatcher(self._function, self._version, self._options)

    @cached_property
    def _version(self) -> str:
        """A digest of the code, and of the constants and other loops that are built into it."""
        code, names = self._function.__code__, self._function.__globals__
        used = [_described(names[name]) for name in code.co_names if name in names]
        parts = code.co_code, code.co_consts, code.co_names, self._options, used
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    @property
    def _numba_type_(self) -> Any:
        """Lets one compiled loop call another."""
        return self._dispatcher._numba_type_  # type: ignore[attr-defined]


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """The function runs without the interpreter's lock, and checks no index."""
    return _Compiled(function, nogil=True)


def compiled_with_lock(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For a loop of a few microseconds, which is less than it takes to hand the lock over."""
    return _Compiled(function)


def compiled_step(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """For a part of other compiled loops. It makes no array, so it need not count references."""
    return _Compiled(function, forceinline=True, _nrt=False, no_cpython_wrapper=True)


def _described(value: object) -> object:
    if isinstance(value, _Compiled):
        return value._version
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    if members := getattr(value, "__members__", None):
        return list(members.items())
    if isinstance(value, int | float | tuple | np.generic):
        return value
    return getattr(value, "_fields", None)

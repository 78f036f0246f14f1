"""Where numba's machine code is kept, so that a loop is compiled once and not at every start."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core import caching
from numba.core.runtime import rtsys

INSTALLED = "_machine_code"  # a folder beside each source file, filled when the wheel is built

_Function = TypeVar("_Function", bound=Callable[..., Any])


def dispatcher(function: _Function, version: str, options: dict[str, bool]) -> _Function:
    """numba's own `cache=True` reads no folder that it cannot write, and misses edited callees."""
    result = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    result._cache = _Cache(function, version)
    return result  # type: ignore[no-any-return]


class _Installed(caching.InTreeCacheLocator):
    def get_cache_path(self) -> str:
        return str(Path(super().get_cache_path()).with_name(INSTALLED))

    def ensure_cache_path(self) -> None:
        pass


class _InstalledImpl(caching.CompileResultCacheImpl):
    _locator_classes = (_Installed,)


class _Versioned(caching.FunctionCache):
    def __init__(self, function: Callable[..., Any], version: str) -> None:
        self._version = version
        super().__init__(function)

    def load_overload(self, sig: object, target_context: object) -> object:
        # numba would import its whole compiler here, which takes longer than all the loading.
        rtsys.initialize(target_context)
        return self._load_overload(sig, target_context)

    def _index_key(self, sig: object, codegen: Any) -> object:
        return sig, codegen.magic_tuple(), self._version


class _Cache(_Versioned):
    """Reads what was installed. Anything else goes where numba can write, if anywhere."""

    _impl_class = _InstalledImpl

    def __init__(self, function: Callable[..., Any], version: str) -> None:
        super().__init__(function, version)
        self._writable: Any = caching.NullCache()
        with suppress(RuntimeError):
            self._writable = _Versioned(function, version)

    def load_overload(self, sig: object, target_context: object) -> object:
        installed = super().load_overload(sig, target_context)
        return installed or self._writable.load_overload(sig, target_context)

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(OSError):  # a full disk only costs time
            self._writable.save_overload(sig, data)

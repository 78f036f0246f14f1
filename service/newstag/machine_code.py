"""Keeps numba's machine code, so that a loop is compiled once and not at every start.

numba's own cache reads no folder that it cannot write, misses an edit to a loop that another calls,
and fails on a damaged file. Here a file is named by a digest of all that its code depends on.
"""

import hashlib
import inspect
import logging
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import numba
from numba.core import caching, compiler, config, serialize
from numba.core.runtime import rtsys
from numba.misc.appdirs import user_cache_dir

_INSTALLED = Path(__file__).with_name("_machine_code")  # filled when the wheel is built
_ANY_PROCESSOR = "generic", ""

_Function = TypeVar("_Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)


def dispatcher(function: _Function, version: str, options: dict[str, bool]) -> _Function:
    result = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    result._cache = _Cache(function, version)
    return result  # type: ignore[no-any-return]


class _Cache(caching.NullCache):
    def __init__(self, function: Callable[..., Any], version: str) -> None:
        source = Path(inspect.getfile(function))
        tools = numba.__version__, sys.implementation.cache_tag, config.BOUNDSCHECK
        self._name = f"{function.__module__}.{function.__name__}"
        self._version = version, _digest(source.read_bytes()), tools
        usual = [source.with_name("__pycache__"), Path(user_cache_dir("newstag"))]
        self._folders = [Path(config.CACHE_DIR)] if config.CACHE_DIR else usual

    def load_overload(self, types: Any, context: Any) -> object:
        # numba would import its whole compiler here, which takes longer than all the loading.
        rtsys.initialize(context)
        system, *processor = context.codegen().magic_tuple()
        files = [folder / self._file(types, system, *processor) for folder in self._folders]
        for file in (*files, _INSTALLED / self._file(types, system, *_ANY_PROCESSOR)):
            with suppress(OSError, zlib.error):
                parts = pickle.loads(zlib.decompress(file.read_bytes()))
                return compiler.CompileResult._rebuild(context, *parts)
        return None

    def save_overload(self, types: Any, result: Any) -> None:
        assert not result.library.has_dynamic_globals, "pass a large array as an argument"
        packed = zlib.compress(serialize.dumps(result._reduce()))  # for its checksum
        for folder in self._folders:
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                (unfinished := folder / f"{uuid4().hex}.part").write_bytes(packed)
                unfinished.replace(folder / self._file(types, *result.codegen.magic_tuple()))
                return
        _warn_once()

    def _file(self, types: Any, *machine: str) -> str:
        arguments = [
            (str(one), getattr(one, "fields", None)) for one in getattr(types, "args", types)
        ]
        return f"{self._name}-{_digest(repr((self._version, arguments, machine)).encode())}.code"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


@cache
def _warn_once() -> None:
    _log.warning(
        "compiling at every start, since the installed machine code is for another system, Python "
        "or numba: install newstag from source here, or set NUMBA_CACHE_DIR to a writable folder"
    )

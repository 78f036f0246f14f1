"""Regular expressions that are compiled at their first use. Most texts need few of them."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, cast

import numpy as np

from newstag.text.arrays.characters import decode, fold, tables

_CLASS_OR_CHARACTER = re.compile(r"\[(?:\\.|[^]\\])+]|[^\0-\x7f]")
_COMPILERS: list[Callable[[], object]] = []


class _Lazy:
    def __init__(self, compile_it: Callable[[], re.Pattern[str]]) -> None:
        self._compiled = cache(compile_it)
        _COMPILERS.append(self._compiled)

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(self._compiled(), name))
        return found


def pattern(source: str, flags: int = 0) -> re.Pattern[str]:
    return cast(re.Pattern[str], _Lazy(lambda: re.compile(source, flags)))


def in_either_script(source: str) -> re.Pattern[str]:
    """A verbose pattern whose simplified characters match their traditional forms too."""
    return cast(
        re.Pattern[str], _Lazy(lambda: re.compile(_CLASS_OR_CHARACTER.sub(_widen, source), re.X))
    )


def compile_all() -> None:
    """For a process that has time now, and will have none when its first texts come."""
    for compile_it in _COMPILERS:
        compile_it()


def _widen(match: re.Match[str]) -> str:
    written, forms = match[0], _traditional_forms()
    others = "".join(forms.get(character, "") for character in written)
    if written[0] == "[":
        return f"{written[:-1]}{others}]"
    return f"[{written}{others}]" if others else written


@cache
def _traditional_forms() -> dict[str, str]:
    han = np.arange(0x4E00, 0xA000, dtype=np.uint32)
    traditional = decode(han[tables().folded[han] != han])
    forms: dict[str, str] = {}
    for form, simplified in zip(traditional, fold(traditional), strict=True):
        forms[simplified] = forms.get(simplified, "") + form
    return forms

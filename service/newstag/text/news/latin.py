"""Words of any alphabet, and numbers: café, COVID-19, Node.js, AT&T, C++, C#, 35.6."""

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.matrix import Bools
from newstag.text.arrays.characters import DIGIT, HAN, LETTER, Bytes, Codes

_JOINERS, _DATES = tuple(map(ord, "-&_")), tuple(map(ord, "年月"))
_DOT, _APOSTROPHE, _SHARP, _PLUS, _A, _Z = map(ord, ".'#+az")
_ZERO = ord("〇")  # jieba cuts around it


@compiled
def set_latin_aside(codes: Codes, classes: Bytes) -> tuple[Bools, Bools]:
    """Which characters are left for the dictionary, and which go on with a Latin word."""
    is_read, goes_on = np.empty(len(codes), np.bool_), np.zeros(len(codes) + 1, np.bool_)
    for at in range(len(codes)):
        is_read[at] = (classes[at] == HAN) & (codes[at] != _ZERO)
    end = 0
    for start in range(len(codes)):
        if classes[start] < LETTER or start < end:
            continue
        end = _word_end(codes, classes, start)
        for at in range(start + 1, end):
            goes_on[at] = True
        if classes[end - 1] == DIGIT and codes[end] in _DATES:
            is_read[end] = False  # or 3月台股 would hold 月台
        elif end - start == 1 and _A <= codes[start] <= _Z and codes[start - 1] != _APOSTROPHE:
            is_read[start] = True  # for the sake of A股 and T恤
    return is_read, goes_on


@compiled_step
def _word_end(codes: Codes, classes: Bytes, start: int) -> int:
    end = _run_end(classes, start)
    while end + 1 < len(codes) and classes[end + 1] >= LETTER:
        further = _run_end(classes, end + 1)
        is_list_number = classes[end - 1] == DIGIT and classes[end + 1] == LETTER
        if not (
            codes[end] in _JOINERS
            or (codes[end] == _DOT and not is_list_number)
            or (codes[end] == _APOSTROPHE and further - end > 3)  # O'Neal, but not China's
        ):
            break
        start, end = end + 1, further
    if classes[end - 1] == LETTER and codes[end] == _SHARP and end - start == 1:
        return end + 1
    if classes[end - 1] == LETTER and codes[end] == _PLUS and codes[end + 1] == _PLUS:
        return end + 2
    return end


@compiled_step
def _run_end(classes: Bytes, at: int) -> int:
    while classes[at] >= LETTER:
        at += 1
    return at

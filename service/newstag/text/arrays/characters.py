"""Tables by code point: what a character is, and what it is counted as."""

import sys
import unicodedata
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import opencc
from numpy.typing import NDArray

Codes = NDArray[np.uint32]
Bytes = NDArray[np.uint8]

SEPARATOR, HAN, LETTER, DIGIT = 0, 1, 2, 4
HAN_RANGE = "\u3400-\u9fff"

_HAN = (range(0x3400, 0x4DC0), range(0x4E00, 0xA000), range(0x20000, 0x323B0))
_ALPHABETS = (
    range(0x3400),
    range(0xF900, 0xFB00),
    range(0xFE30, 0xFFF0),
    range(0x1D400, 0x1D800),
)
_HANGUL = slice(0xAC00, 0xD7A4)
_LOOKALIKES = {"·": "•・‧･∙", "-": "‐‑–−", "'": "’", "卫": "衞", "你": "妳"}


class Tables(NamedTuple):
    folded: Codes  # one character for another, so that positions in the text stay the same
    classes: Bytes  # of a folded character


def encode(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")


def decode(codes: Codes) -> str:
    return str(codes.astype("<u4", copy=False).data, "utf-32-le", "surrogatepass")


@cache
def tables() -> Tables:
    folded = np.arange(sys.maxunicode + 1, dtype=np.uint32)
    classes = np.zeros(len(folded), dtype=np.uint8)
    for code in chain(*_ALPHABETS):
        character = chr(code)
        category = unicodedata.category(character)
        # Symbols such as ① and ™ stay apart from their neighbours; radicals stand for characters.
        if category[0] in "LPZ" or category in ("Nd", "Nl", "Sm") or 0x2E80 <= code < 0x2FE0:
            plain = unicodedata.normalize("NFKC", character).lower()
            folded[code] = ord(plain if len(plain) == 1 else character.lower()[0])
        if category[0] in "LM" or category == "Nl":
            classes[code] = LETTER
        elif category == "Nd":
            classes[code] = DIGIT
    classes[_HANGUL] = LETTER
    for block in _HAN:
        classes[block.start : block.stop] = HAN
    classes[ord("〇")] = HAN

    # One character at a time: the key of a word must not depend on the words around it.
    han = "\n".join(map(chr, range(0x3400, 0xA000)))
    folded[0x3400:0xA000] = encode(opencc.OpenCC("t2s").convert(han))[::2]
    for plain, others in _LOOKALIKES.items():
        folded[encode(others)] = ord(plain)
    folded[:0x10000] = folded[folded[folded[:0x10000]]]  # a folded character folds to itself
    return Tables(folded, classes)


def fold_codes(codes: Codes) -> Codes:
    """Lower case, ordinary width and simplified script."""
    folded, classes = tables()
    result = folded.take(codes)
    # Traditional script writes the dot of a foreign name as a full-width stop.
    stops = np.flatnonzero(codes[1:-1] == ord("．")) + 1
    if len(stops):
        between = (classes[result[stops - 1]] == HAN) & (classes[result[stops + 1]] == HAN)
        result[stops[between]] = ord("·")
    return result


def fold(text: str) -> str:
    return decode(fold_codes(encode(text)))

"""A text as an array of its letters and digits, and hashes of parts of it."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled_step
from newstag.text.arrays.characters import Bytes, Codes, tables

Whole = int | np.integer

ODD = np.uint32(0x9E3779B1)
FACTORS = np.cumprod(np.full(256, 0x9E3779B97F4A7C15, np.uint64))


@cache
def letter_table() -> NDArray[np.uint16]:
    """0 for any other character. Rare ones share a number with another."""
    folded, classes = tables()
    return np.where(classes[folded] > 0, folded, 0).astype(np.uint16)


@compiled_step
def read_letters(text: Codes, table: NDArray[np.uint16], letters: Codes, pairs: Codes) -> int:
    """Without punctuation and spaces, and in one script: that is where sites differ.

    Each but the last gets a hash of it and the next in `pairs`. Returns how many letters there are.
    """
    count = 0
    for code in text:
        letters[count] = table[code]
        count += table[code] != 0
    for place in range(count - 1):
        pair = np.uint32((letters[place] << 16 | letters[place + 1]) * ODD)
        pairs[place] = (pair ^ pair >> 15) * ODD
    return count


@compiled_step
def hash_around(letters: Codes | Bytes, start: Whole, size: int) -> np.uint64:
    """Of `size` letters. The first and the last stand in for those beyond them."""
    total = np.uint64(0)
    for offset in range(size):
        total += letters[min(max(start + offset, 0), len(letters) - 1)] * FACTORS[offset]
    return mix(total)


@compiled_step
def mix(total: np.uint64) -> np.uint64:
    total = (total ^ total >> 29) * FACTORS[0]
    return np.uint64(total ^ total >> 32)


@compiled_step
def keep_least(least: Codes, value: Whole) -> None:
    """Keeps the least distinct values that it is given, in order."""
    if value < least[-1]:
        for place in range(len(least)):
            if value == least[place]:
                break
            if value < least[place]:
                least[place], value = value, least[place]


@compiled_step
def write(out: Bytes, start: int, size: int, value: Whole) -> None:
    """The lowest bytes of a value, little-endian."""
    for offset in range(size):
        out[start + offset] = value >> 8 * offset & 255

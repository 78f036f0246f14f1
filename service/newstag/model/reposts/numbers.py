"""Whether two texts fill one form with other numbers, as two days' exchange rates do."""

import numpy as np

from newstag.compiled import compiled
from newstag.model.reposts.texts import FACTORS, hash_around, mix
from newstag.text.arrays.characters import Bytes, Codes

NUMBER_BYTES = 32
_VALUE_BITS = 3
_TAGS = 255 >> _VALUE_BITS
_AROUND = 4  # letters on either side, in the text without its digits
_ZERO, _NINE = ord("0"), ord("9")
_EMPTY = 2**32 - 1


@compiled
def sketch_numbers(letters: Codes, sketch: Bytes) -> None:
    """Numbers picked by the words around them: a byte has a hash of those, and one of the value."""
    words = np.empty(len(letters), np.uint32)
    numbers = np.empty(len(letters), np.uint32)  # each its place in the words, and its value's hash
    size = count = digits = 0
    value = np.uint64(0)
    for place, letter in enumerate(letters):
        if _ZERO <= letter <= _NINE and 0 < place < len(letters) - 1:
            value += letter * FACTORS[digits % len(FACTORS)]
            digits += 1
            continue
        if digits:
            numbers[count] = size << _VALUE_BITS | np.int64(
                mix(value * FACTORS[0]) >> 64 - _VALUE_BITS
            )
            count, digits, value = count + 1, 0, np.uint64(0)
        words[size] = letter
        size += 1

    # Each bin keeps the least words, and the first number that stands between them.
    least = np.full(NUMBER_BYTES, _EMPTY, np.uint32)
    for number in numbers[:count]:
        start = np.int64(number >> _VALUE_BITS) - _AROUND
        around = np.int64(hash_around(words[:size], start, 2 * _AROUND + 1) >> 34)
        cell = around % NUMBER_BYTES
        if around < least[cell]:
            least[cell] = around
            sketch[cell] = ((around >> 8) % _TAGS + 1) << _VALUE_BITS | number & 2**_VALUE_BITS - 1


def changed_numbers(one: bytes, other: bytes) -> tuple[int, int]:
    """Of the numbers that stand between the same words in both: how many differ, of how many."""
    differ = [a != b for a, b in zip(one, other, strict=True) if a and not (a ^ b) >> _VALUE_BITS]
    return sum(differ), len(differ)

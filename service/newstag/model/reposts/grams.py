"""How much wording two texts share, by one-permutation MinHash.

Each 5-gram falls into one of 128 bins, and a text keeps the least of each bin. Two texts agree in
a bin about as often as a gram of either is a gram of both, which is their Jaccard similarity.
"""

import numpy as np

from newstag.compiled import compiled
from newstag.model.reposts.texts import ODD, hash_around, keep_least, write
from newstag.text.arrays.characters import Bytes, Codes

_BIN_BITS, _PLACE_BITS = 7, 14
_BINS, _PLACES = 1 << _BIN_BITS, 1 << _PLACE_BITS
GRAM_BYTES = _BINS // 2
MOST_CHARACTERS = 10_000  # fewer than there are places

PASSAGES, KEY_BYTES = 6, 6

_GRAM, _PASSAGE = 5, 8
_EMPTY = 2**32 - 1
_TAGS = 15  # half a byte, of which 0 is an empty bin
_LOW_BITS = int("1" * _BINS, 16)


@compiled
def sketch_grams(letters: Codes, pairs: Codes, sketch: Bytes, keys: Bytes) -> None:
    """The keys' passages start at the least grams, so a copy picks the same wherever it is cut."""
    least = np.full(_BINS + PASSAGES, _EMPTY, np.uint32)  # each a hash, and below it a place
    firsts = least[_BINS:]
    for place in range(len(letters) - _GRAM + 1):
        gram = np.uint32(((pairs[place] * ODD + pairs[place + 2]) * ODD + pairs[place + 3]) * ODD)
        own = gram >> 32 - _BIN_BITS
        least[own] = min(least[own], np.uint32(gram << _BIN_BITS & -_PLACES | place))
    for cell in range(_BINS):
        if least[cell] != _EMPTY:
            tag = np.int64(least[cell] >> _PLACE_BITS) % _TAGS + 1
            sketch[cell // 2] |= tag if cell % 2 else tag << 4
            keep_least(firsts, np.int64(least[cell]))
    for number in range(PASSAGES):
        passage = hash_around(letters, np.int64(firsts[number]) % _PLACES, _PASSAGE)
        write(keys, number * KEY_BYTES, KEY_BYTES, passage)


def similarity(sketch: bytes, other_sketch: bytes) -> float:
    one, other = int.from_bytes(sketch), int.from_bytes(other_sketch)
    filled, other_filled = _nonzero(one), _nonzero(other)
    either, both = (filled | other_filled).bit_count(), (filled & other_filled).bit_count()
    agreeing = either - _nonzero(one ^ other).bit_count()
    return (_TAGS * agreeing - both) / (_TAGS - 1) / either  # less those that agree by chance


def _nonzero(tags: int) -> int:
    """One bit for each tag that is not 0."""
    tags |= tags >> 2
    return (tags | tags >> 1) & _LOW_BITS

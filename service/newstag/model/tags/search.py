"""Finds editors' tags in text, however it was cut into words."""

from typing import NamedTuple

import numpy as np

from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import HAN, Codes, encode, tables
from newstag.text.arrays.spans import Hasher, Hashes, Table, hash_prefixes, hash_words

SHORTEST_TAG = 2  # characters
_NOTHING, _PREFIX = -1, -2
_SLOT_BITS = 18
_MIXER = np.uint32(0x9E3779B1)
_TEXTS_AT_ONCE = 100  # their arrays stay in the processor's cache


class Found(NamedTuple):
    """One for each text and tag that it has."""

    rows: Ints
    tags: Ints
    places: Ints  # of the first occurrence, in its own text
    n: Ints


class TagSearch:
    """Tags are folded, distinct, and numbered by their place in the list."""

    def __init__(self, tags: list[str]) -> None:
        self.tags = tags
        self.hashes = hash_words(tags)
        self.lengths = np.array(list(map(len, tags)), dtype=np.int64)
        prefixes = hash_prefixes(tags)
        numbers = np.append(np.arange(len(tags)), np.full(len(prefixes), _PREFIX))
        self._table = Table(np.append(self.hashes, prefixes), numbers, missing=_NOTHING)
        self._openings = np.zeros(1 << _SLOT_BITS, dtype=np.bool_)
        self._openings[_slots(encode("".join(tag[:2] for tag in tags)))[::2]] = True

    def numbers(self, terms: Hashes) -> Ints:
        """Negative for a term that is no tag."""
        return self._table.get(terms)

    def find(self, texts: list[str]) -> Found:
        """The texts are folded, and there is at least one."""
        parts = [
            self._find(texts[first : first + _TEXTS_AT_ONCE], first)
            for first in range(0, len(texts), _TEXTS_AT_ONCE)
        ]
        return Found(*map(np.concatenate, zip(*parts, strict=True)))

    def _find(self, texts: list[str], first_row: int) -> Found:
        codes = encode("\n" + "\n".join(texts) + "\n")
        text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        starts, tags = self._occurrences(codes)
        whole = ~_cuts_word(codes, starts) & ~_cuts_word(codes, starts + self.lengths[tags])
        starts, tags = starts[whole], tags[whole]
        rows = np.searchsorted(text_starts, starts, side="right") - 1
        _, firsts, n = np.unique(rows << 32 | tags, return_index=True, return_counts=True)
        rows = rows[firsts]
        return Found(first_row + rows, tags[firsts], starts[firsts] - text_starts[rows], n)

    def _occurrences(self, codes: Codes) -> tuple[Ints, Ints]:
        """Each place grows by a character for as long as it spells the beginning of a tag."""
        hasher, length = Hasher(codes), SHORTEST_TAG
        (places,) = self._openings.take(_slots(codes)).nonzero()
        starts, tags = [places[:0]], [places[:0]]
        while len(places):
            numbers = self._table.get(hasher(places, places + length))
            starts.append(places[numbers >= 0])
            tags.append(numbers[numbers >= 0])
            places, length = places[numbers != _NOTHING], length + 1
        return np.concatenate(starts), np.concatenate(tags)


def _slots(codes: Codes) -> Codes:
    """A number for each pair of adjacent characters."""
    return (codes[:-1] * _MIXER + codes[1:]) * _MIXER >> np.uint32(32 - _SLOT_BITS)


def _cuts_word(codes: Codes, places: Ints) -> Bools:
    """There is no AI in Taiwan, and no 721 in 17210."""
    classes = tables().classes
    return (classes.take(codes.take(places - 1)) > HAN) & (classes.take(codes.take(places)) > HAN)

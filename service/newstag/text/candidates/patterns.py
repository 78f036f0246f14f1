"""Finds the runs of words that fit patterns. Each word has some of 32 roles, a bit for each."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.forms import Form
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import encode
from newstag.text.arrays.search import LONGEST_SOUGHT
from newstag.text.candidates.words import Words

ANY = -1
_MOST_WORDS = 6
_FIRST, _INNER, _LAST, _SOME = range(4)


class Pattern(NamedTuple):
    """Two words or more. Each place needs one of the given roles."""

    first: int
    inner: int
    last: int
    some: int = ANY  # word of the run
    words: int = _MOST_WORDS  # at most, as are the characters
    characters: int = LONGEST_SOUGHT


class Runs(NamedTuple):
    firsts: Ints  # words
    lasts: Ints
    starts: Ints  # places in the text
    ends: Ints
    roles: Ints  # that any of its words has
    fits: Ints  # a bit for each pattern


class Patterns:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        *places, words, characters = np.array(patterns, dtype=np.int64).T
        bits = 1 << np.arange(len(patterns))
        # Each table gives the patterns that allow something: a byte of roles at a place, or a size.
        roles = np.arange(256) << 8 * np.arange(4)[:, None]
        self._roles = np.array([(roles[..., None] & place != 0) @ bits for place in places])
        sizes = np.arange(LONGEST_SOUGHT + 2)[:, None]
        self._sizes = np.array([(sizes <= words) @ bits, (sizes <= characters) @ bits])

    def find(self, words: Words, roles: Ints, linked: Bools) -> Runs:
        """`linked` tells, for each word, whether a run can go on to the next."""
        found = np.empty((len(Runs._fields), len(roles) * (_MOST_WORDS - 1)), dtype=np.int64)
        count = _find(self._roles, self._sizes, words.starts, words.ends, roles, linked, found)
        return Runs(*found[:, :count])


def roles_by_form(forms: Mapping[int, Sequence[Form]]) -> Ints:
    """A table to look forms up in."""
    table = np.zeros(len(Form), dtype=np.int64)
    for role, some in forms.items():
        table[list(some)] |= role
    return table


def roles_by_character(characters: Mapping[int, str]) -> Ints:
    """A table to look codes up in. Its last place stands for all higher ones."""
    table = np.zeros(max(map(ord, "".join(characters.values()))) + 2, dtype=np.int64)
    for role, some in characters.items():
        table[encode(some)] |= role
    return table


@compiled
def _find(
    by_role: Ints, by_size: Ints, starts: Ints, ends: Ints, roles: Ints, linked: Bools, found: Ints
) -> int:
    count = 0
    for first in range(len(roles)):
        alive, seen, last = _allowing(by_role, _FIRST, roles[first]), roles[first], first
        while alive and last + 1 < len(roles) and linked[last]:
            last += 1
            seen |= roles[last]
            size = min(ends[last] - starts[first], LONGEST_SOUGHT + 1)
            alive &= by_size[0, last - first + 1] & by_size[1, size]
            fits = alive & _allowing(by_role, _LAST, roles[last]) & _allowing(by_role, _SOME, seen)
            alive &= _allowing(by_role, _INNER, roles[last])
            if fits:
                found[0, count], found[1, count] = first, last
                found[2, count], found[3, count] = starts[first], ends[last]
                found[4, count], found[5, count] = seen, fits
                count += 1
    return count


@compiled_step
def _allowing(by_role: Ints, place: int, roles: int) -> int:
    patterns = 0
    for byte in range(4):
        patterns |= by_role[place, byte, roles >> 8 * byte & 255]
    return patterns

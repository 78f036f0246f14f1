"""Stretches of text as numbers, so that no Python code runs for each word."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import Codes, encode
from newstag.text.arrays.table import Hashes

# A hash is the sum of each character times a power of this, from the first power up.
BASE = np.uint64(0x9E3779B97F4A7C15)


class Hasher:
    """Gives any stretch of a text a 64-bit hash that depends on its characters alone."""

    def __init__(self, codes: Codes) -> None:
        self.tails = _tail_hashes(_read_only(codes))

    def __call__(self, starts: Ints, ends: Ints) -> Hashes:
        return _span_hashes(self.tails, np.ascontiguousarray(starts), np.ascontiguousarray(ends))


class HashedWords(list[str]):
    """Words that are hashed only once, however often they are looked up. Never changed."""

    @cached_property
    def hashes(self) -> Hashes:
        return _line_hashes(_lines(self))


def hash_words(words: Sequence[str]) -> Hashes:
    """No word may hold a newline."""
    return words.hashes if isinstance(words, HashedWords) else _line_hashes(_lines(words))


def hash_prefixes(words: Sequence[str]) -> Hashes:
    """A hash for each prefix of each word, itself included."""
    codes = _lines(words)
    ends = np.flatnonzero(codes == ord("\n"))
    starts = np.append(0, ends + 1)[:-1]
    return Hasher(codes)(starts.repeat(ends - starts), positions(starts, ends) + 1)


def runs(flags: Bools) -> tuple[Ints, Ints]:
    """Where each run of true values starts and ends."""
    padded = np.zeros(len(flags) + 2, dtype=np.bool_)
    padded[1:-1] = flags
    (edges,) = (padded[1:] != padded[:-1]).nonzero()
    return edges[::2].copy(), edges[1::2].copy()


def positions(starts: Ints, ends: Ints) -> Ints:
    """Every position in every span, in order."""
    return _positions(np.ascontiguousarray(starts, np.int64), np.ascontiguousarray(ends, np.int64))


def _lines(words: Sequence[str]) -> Codes:
    return encode("\n".join(words) + "\n" * bool(words))


def _read_only(codes: Codes) -> Codes:
    """As `encode` gives them, so that one compiled version serves both."""
    view = codes.view()
    view.flags.writeable = False
    return view


_POWERS = np.append(np.uint64(1), np.cumprod(np.full(255, BASE)))


@compiled_step
def span_hash(tails: Hashes, start: int, end: int) -> np.uint64:
    size, power = end - start, np.uint64(1)
    while size >= len(_POWERS):
        size, power = size - (len(_POWERS) - 1), power * _POWERS[-1]
    return tails[start] - tails[end] * power * _POWERS[max(size, 0)]  # type: ignore[no-any-return]


@compiled
def _tail_hashes(codes: Codes) -> Hashes:
    """For each place, the hash of all the text from there on."""
    tails, tail = np.empty(len(codes) + 1, np.uint64), np.uint64(0)
    tails[-1] = tail
    for at in range(len(codes) - 1, -1, -1):
        tails[at] = tail = (tail + codes[at]) * BASE
    return tails


@compiled
def _span_hashes(tails: Hashes, starts: Ints, ends: Ints) -> Hashes:
    hashes = np.empty(len(starts), np.uint64)
    for at in range(len(starts)):
        if not (-len(tails) <= starts[at] < len(tails) and -len(tails) <= ends[at] < len(tails)):
            raise IndexError
        hashes[at] = span_hash(tails, starts[at], ends[at])
    return hashes


@compiled
def _line_hashes(codes: Codes) -> Hashes:
    line = 0
    for code in codes:
        line += code == 10
    hashes = np.zeros(line, np.uint64)
    for at in range(len(codes) - 1, -1, -1):
        if codes[at] == 10:
            line -= 1
        else:
            hashes[line] = (hashes[line] + codes[at]) * BASE
    return hashes


@compiled
def _positions(starts: Ints, ends: Ints) -> Ints:
    count = 0
    for span in range(len(starts)):
        count += max(ends[span] - starts[span], 0)
    places, count = np.empty(count, np.int64), 0
    for span in range(len(starts)):
        for place in range(starts[span], ends[span]):
            places[count] = place
            count += 1
    return places

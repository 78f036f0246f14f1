"""Where the words of a folded text begin and end."""

import math
from functools import cache

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.text.arrays.characters import Bytes, Codes, encode
from newstag.text.arrays.spans import BASE, Hasher, hash_prefixes, hash_words, positions
from newstag.text.arrays.table import Hashes, Marks, Table, group, is_marked, slot_of
from newstag.text.lists.wordlists import Entry
from newstag.text.news.latin import set_latin_aside
from newstag.text.news.lexicon import jieba_dictionary

_PREFIX, _ABSENT = np.nan, -1.0  # in place of the logarithm of a count
_COUNTED_TWICE = 3  # the file lists B超 twice. The exact total decides between equal cuts.
_CHARACTERS = 0x34000  # beyond the last Chinese one


class Segmenter:
    """jieba's likeliest cut by its dictionary, without its guesses at unknown words.

    Those cut 骆望舒说 into 骆望 and 舒说, and the repeats in an article tell such words better.
    """

    def __init__(self, entries: list[Entry]) -> None:
        """`entries` are further words, or other counts for known ones."""
        self._log_counts, self._total = _built_in()
        self._single_log_counts = self._singles()
        if entries:
            self._log_counts = self._log_counts.copy()
            counted = [entry for entry in entries if entry.frequency is not None]
            self._add([one.word for one in counted], np.array([one.frequency for one in counted]))
            words = [entry.word for entry in entries if entry.frequency is None]
            self._add(words, self._least_counts(words))

    def bounds(self, codes: Codes, classes: Bytes) -> Ints:
        """The bounds of the tokens, from 0 to the end. The text must end with a separator."""
        is_read, goes_on = set_latin_aside(codes, classes)
        return _cuts(self._cut(codes, is_read)[0], goes_on)

    def _cut(self, codes: Codes, is_read: Bools) -> tuple[Ints, Floats]:
        table, log_total = self._log_counts, math.log(self._total)
        singles, values = self._single_log_counts, table.slots.view(np.float64)
        return _likeliest(codes, is_read, singles, table.marks, table.slots, values, log_total)

    def _add(self, words: list[str], counts: Floats) -> None:
        table, hashes, prefixes = self._log_counts, hash_words(words), hash_prefixes(words)
        before = table.get(hashes)
        self._total += counts.sum() - np.exp(before[before >= 0]).round().sum()
        unknown = prefixes[table.get(prefixes) == _ABSENT]
        table.put(unknown, np.full(len(unknown), _PREFIX))
        table.put(hashes, _logarithms(counts))
        self._single_log_counts = self._singles()

    def _singles(self) -> Floats:
        """By character, which is faster than by hash."""
        found = self._log_counts.get(np.arange(_CHARACTERS, dtype=np.uint64) * BASE)
        return np.where(found == _ABSENT, _PREFIX, found)

    def _least_counts(self, words: list[str]) -> Floats:
        """For each word, the least count that keeps it whole."""
        codes = encode("".join(f"\n{word}" for word in words) + "\n").copy()
        _, log_p = self._cut(codes, codes != ord("\n"))
        starts = np.flatnonzero(codes[:-1] == ord("\n")) + 1
        counts: Floats = np.floor(np.exp(log_p[starts]) * self._total) + 1
        return counts


@cache
def _built_in() -> tuple[Table[np.float64], float]:
    """The logarithm of each word's count, and the sum of the counts."""
    words, counts, prefixes = [], [], []
    for lines in jieba_dictionary():
        words.append(lines.words)
        counts.append(lines.counts)
        starts, ends = lines.starts, lines.ends
        own = Hasher(lines.codes)(starts.repeat(ends - starts - 1), positions(starts + 1, ends))
        # The file is sorted, so nearly all of a prefix's repeats are in this part of it.
        _, firsts = group(np.append(lines.words, own))
        prefixes.append(own.take(firsts[firsts >= len(starts)] - len(starts)))
    known, keys = np.concatenate(counts), np.concatenate(words + prefixes)
    values = np.append(_logarithms(known), np.full(len(keys) - len(known), _PREFIX))
    return Table(keys, values, missing=_ABSENT), float(known.sum() - _COUNTED_TWICE)


def _logarithms(counts: Floats | Ints) -> Floats:
    """numpy's own differ by processor in the last digit, which decides between equal cuts."""
    places, firsts = group(counts.astype(np.float64).view(np.uint64))
    distinct = counts.take(firsts).tolist()
    return np.array([math.log(count) if count else -np.inf for count in distinct]).take(places)


@compiled
def _likeliest(
    codes: Codes,
    is_read: Bools,
    singles: Floats,
    marks: Marks,
    keys: Hashes,
    log_counts: Floats,
    log_total: float,
) -> tuple[Ints, Floats]:
    """For each place: where a word from there ends, and how likely the rest of its clause is."""
    log_p, word_ends = np.zeros(len(codes) + 1, np.float64), np.empty(len(codes), np.int64)
    for start in range(len(codes) - 1, -1, -1):
        word_ends[start] = start + 1
        if not is_read[start]:
            continue
        best, best_end, end = -np.inf, 0, start + 1
        key, power = codes[start] * BASE, BASE
        log_count = singles[min(codes[start], len(singles) - 1)]
        while True:
            with_word = log_count - log_total + log_p[end]
            if with_word >= best:  # never for a mere prefix
                best, best_end = with_word, end
            power *= BASE
            key += codes[end] * power
            if not is_read[end] & is_marked(marks, key):
                break
            slot = slot_of(keys, key)
            if not keys[slot, 0]:
                break
            log_count, end = log_counts[slot, 1], end + 1
        log_p[start] = best if best_end else log_p[start + 1] - log_total
        word_ends[start] = best_end or start + 1

    return word_ends, log_p


@compiled
def _cuts(word_ends: Ints, goes_on: Bools) -> Ints:
    bounds, count, place = np.zeros(len(goes_on), np.int64), 1, 0
    while place < len(word_ends):
        bounds[count] = place = word_ends[place]
        count += not goes_on[place]
    return bounds[:count]

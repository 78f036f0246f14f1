"""Finds listed words in the text itself: the segmenter would cut up a quarter of the seeds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.article import Cleaned
from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import LETTER, Bytes, Codes, encode, fold_codes, tables
from newstag.text.arrays.spans import BASE, hash_prefixes, hash_words
from newstag.text.arrays.table import Hashes, Marks, Table, group, is_marked, slot_of

TITLE_CHARACTERS, BODY_CHARACTERS = 200, 2000  # that are read
_PREFIX, _ABSENT = -1, -2


class Found(NamedTuple):
    """One entry for each word of each article, by article."""

    rows: Ints
    words: Ints  # an index into the list
    n: Ints
    depth: Ints  # characters of the body before the first occurrence; 0 for the title


class Finder:
    """Words must be folded and distinct."""

    def __init__(self, words: Sequence[str]) -> None:
        keys = np.append(hash_words(words), hash_prefixes(words))
        numbers = np.full(len(keys), _PREFIX)
        numbers[: len(words)] = range(len(words))
        self._table = Table(keys, numbers, missing=_ABSENT)
        singles = [word for word in words if len(word) == 1]
        self._singles = np.full(max(map(ord, singles), default=0) + 2, _PREFIX)
        self._singles[encode("".join(singles))] = self._table.get(hash_words(singles))

    def find(self, articles: Sequence[Cleaned]) -> Found:
        """A word inside a longer one, as 火箭 in 火箭军 or AI in AIDS, is not found."""
        titles = [title[:TITLE_CHARACTERS] for title, _ in articles]
        texts = [
            f"{title}\n{article.body[:BODY_CHARACTERS]}\n"
            for title, article in zip(titles, articles, strict=True)
        ]
        bounds = np.cumsum([1, *map(len, texts)])
        codes, table = fold_codes(encode("".join(["\n", *texts]))), self._table
        starts, words = _longest(codes, tables().classes, self._singles, table.marks, table.slots)

        rows = np.arange(len(articles)).repeat(np.diff(np.searchsorted(starts, bounds)))
        entries, firsts = group(words.view(np.uint64), rows)
        rows, body_starts = rows.take(firsts), bounds[:-1] + list(map(len, titles)) + 1
        depth = np.maximum(starts.take(firsts) - body_starts.take(rows), 0)
        return Found(rows, words.take(firsts), np.bincount(entries), depth)


@compiled
def _longest(
    codes: Codes, classes: Bytes, singles: Ints, marks: Marks, slots: Hashes
) -> tuple[Ints, Ints]:
    """Where words start, in order, and which. The text begins and ends with a newline."""
    starts, words = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    count = reach = 0
    for start in range(1, len(codes) - 1):
        key, power, end = codes[start] * BASE, BASE, start + 1
        word, longest = singles[min(codes[start], len(singles) - 1)], _PREFIX
        while True:
            if word >= 0 and end > reach and _is_whole(codes, classes, start, end):
                longest, reach = word, end
            power *= BASE
            key += codes[end] * power
            if not is_marked(marks, key) or not slots[slot_of(slots, key), 0]:
                break
            word, end = np.int64(slots[slot_of(slots, key), 1]), end + 1
        starts[count], words[count] = start, longest
        count += longest >= 0
    return starts[:count], words[:count]


@compiled_step
def _is_whole(codes: Codes, classes: Bytes, start: int, end: int) -> bool:
    """No word begins or ends between two letters or two digits."""
    for edge in (start, end):
        if classes[codes[edge - 1]] == classes[codes[edge]] >= LETTER:
            return False
    return True

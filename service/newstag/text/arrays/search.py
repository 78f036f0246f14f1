"""Finds the other places where an article has the same text."""

from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import Codes
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.arrays.spans import Hasher, span_hash
from newstag.text.arrays.table import Hashes, group

LONGEST_SOUGHT = 26  # characters
_BUCKETS = 4096


class Matches(NamedTuple):
    """Places in the text, in order."""

    starts: Ints
    ends: Ints
    sought: Ints  # the first of the spans that were asked for that has this text


class Search:
    def __init__(self, articles: JoinedArticles, codes: Codes, hasher: Hasher) -> None:
        self._bounds = np.append(articles.starts, len(codes))
        self._codes, self._hasher = codes, hasher

    def find(self, rows: Ints, starts: Ints, ends: Ints) -> tuple[Matches, Ints]:
        """Every occurrence of each span in its own article, and how many each span has.

        A span has two characters or more.
        """
        numbers, firsts = group(self._hasher(starts, ends), rows)
        firsts = firsts[np.argsort((rows << 32 | ends - starts).take(firsts), kind="stable")]
        spans = rows.take(firsts), starts.take(firsts), ends.take(firsts)
        room, count = -1, len(self._codes) // 2
        while count > room:
            places, found = np.empty((2, room := count), dtype=np.int64)
            count = _find(self._codes, self._hasher.tails, self._bounds, *spans, places, found)
        places, found = places[:count], found[:count]
        sought = firsts.take(found)
        matches = Matches(places, places + (ends - starts).take(sought), sought)
        return matches, np.bincount(numbers.take(sought), minlength=len(firsts)).take(numbers)


@compiled
def _find(
    codes: Codes,
    tails: Hashes,
    bounds: Ints,
    rows: Ints,
    starts: Ints,
    ends: Ints,
    places: Ints,
    found: Ints,
) -> int:
    """Counts the matches, and writes the place and the span of those that there is room for.

    Spans are distinct, and sorted by row and then by length.
    """
    # An article's spans are chained by their first two characters, which rules most places out.
    heads, following = np.zeros(_BUCKETS, np.int32), np.zeros(len(rows), np.int32)
    count = stop = 0
    while stop < len(rows):
        first, row = stop, rows[stop]
        while stop < len(rows) and rows[stop] == row:
            stop += 1
        for span in range(stop - 1, first - 1, -1):
            bucket = _bucket(codes, starts[span])
            following[span], heads[bucket] = heads[bucket], span + 1
        for place in range(bounds[row], bounds[row + 1] - 1):
            span = heads[_bucket(codes, place)] - 1
            while span >= first:  # any before it belong to other articles
                end = place + ends[span] - starts[span]
                wanted = span_hash(tails, starts[span], ends[span])
                if end <= bounds[row + 1] and span_hash(tails, place, end) == wanted:
                    if count < len(places):
                        places[count], found[count] = place, span
                    count += 1
                span = following[span] - 1
    return count


@compiled_step
def _bucket(codes: Codes, place: int) -> int:
    return (np.int64(codes[place]) * 61 + np.int64(codes[place + 1])) % _BUCKETS  # type: ignore[return-value]

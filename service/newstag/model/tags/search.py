"""Finds editors' tags in text, however it was cut into words: whole, or in a few pieces."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.matrix import Ints
from newstag.model.tags.texts import Texts
from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import Hashes, Table

SHORTEST_TAG = 2  # characters, of a piece too: 王小华 and 李小明 do not add up to 王小明
MOST_PIECES = 3
MOST_FOUND = 60  # in one text: those that it has earliest


class Found(NamedTuple):
    """One for each text and tag that it has."""

    rows: Ints
    tags: Ints
    places: Ints  # a row of them: where its own text first has each piece
    lengths: Ints  # of each piece, and then 0. A whole tag is one piece.


class TagSearch:
    """Tags are folded, distinct, and numbered by their place in the list."""

    def __init__(self, tags: list[str]) -> None:
        self.tags = tags
        self.hashes = hash_words(tags)
        self._numbers = Table(self.hashes, np.arange(len(tags)), missing=-1)
        self._texts = texts = Texts.of(tags)
        self._edges = texts.pairs[np.stack([texts.starts[:-1], texts.starts[1:] - 3], axis=1)]

    def numbers(self, terms: Hashes) -> Ints:
        """-1 for a term that is no tag."""
        return self._numbers.get(terms)

    def find(self, texts: Texts) -> Found:
        shape = (len(texts.starts) - 1, MOST_FOUND + 1)
        tags, latest = np.full(shape, -1), np.zeros(shape, dtype=np.int64)
        pieces = np.empty((*shape, 2, MOST_PIECES), dtype=np.int32)
        firsts = np.full(1 << 16, -1, dtype=np.int32)
        _find(texts, self._texts, self._edges, firsts, tags, latest, pieces)
        rows, columns = (tags >= 0).nonzero()
        places, lengths = pieces[rows, columns].astype(np.int64).transpose(1, 0, 2)
        return Found(rows, tags[rows, columns], places, lengths)


@compiled
def _find(
    texts: Texts,
    tags: Texts,
    edges: NDArray[np.uint16],
    firsts: NDArray[np.int32],
    found: Ints,
    latest: Ints,
    pieces: NDArray[np.int32],
) -> None:
    """Fills the last three, which have a row for each text, and a free column to try a tag in.

    `edges` has each tag's first and last pair, and `firsts` is room for where the text has each.
    """
    for row in range(len(found)):
        start, free, count = texts.starts[row], 0, 0
        for place in range(texts.starts[row + 1] - 1, start - 1, -1):
            firsts[texts.pairs[place]] = place
        for tag in range(len(edges)):
            if firsts[edges[tag, 0]] < start or firsts[edges[tag, 1]] < start:
                continue
            at, end, last = tags.starts[tag], tags.starts[tag + 1] - 1, 0
            for piece in range(MOST_PIECES):
                place, length = start, 0
                if at < end and firsts[tags.pairs[at]] >= start:
                    place, length = _longest_piece(texts, firsts[tags.pairs[at]], tags, at, end)
                pieces[row, free, 0, piece], pieces[row, free, 1, piece] = place - start, length
                at, last = at + length, max(last, place - start)
            if at < end:
                continue
            found[row, free], latest[row, free] = tag, last
            free = count = min(count + 1, MOST_FOUND + 1)
            if count > MOST_FOUND:
                free = 0
                for column in range(count):
                    if latest[row, column] > latest[row, free]:
                        free = column
                found[row, free] = -1


@compiled_step
def _longest_piece(texts: Texts, first: int, tags: Texts, start: int, end: int) -> tuple[int, int]:
    """Where the text first has the most of a tag from `start` on, and how much that is.

    A piece cuts no Latin word and no number: there is no AI in Taiwan, and no 721 in 17210.
    """
    place = best = np.int64(first)
    most = 0
    while place >= 0 and start + most < end:
        if not (texts.is_latin[place] and texts.is_latin[place - 1]):
            size = 0
            while start + size < end and texts.codes[place + size] == tags.codes[start + size]:
                size += 1
                cuts = texts.is_latin[place + size] or tags.is_latin[start + size]
                fits = size > most and size >= SHORTEST_TAG and start + size != end - 1
                if fits and not (cuts and tags.is_latin[start + size - 1]):
                    best, most = place, size
        place = np.int64(texts.following[place])
    return int(best), most

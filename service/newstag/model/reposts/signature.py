"""From articles to the few bytes by which their copies are found and recognised.

Keys and sketches are stored, so a change to them leaves older originals unrecognised.
"""

import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled
from newstag.datatypes.article import Cleaned
from newstag.datatypes.matrix import Ints
from newstag.model.reposts.grams import (
    GRAM_BYTES,
    KEY_BYTES,
    MOST_CHARACTERS,
    PASSAGES,
    sketch_grams,
)
from newstag.model.reposts.numbers import NUMBER_BYTES, sketch_numbers
from newstag.model.reposts.subject import PRESENT_BYTES, SUBJECT_PAIRS, sketch_subject
from newstag.model.reposts.texts import hash_around, letter_table, read_letters, write
from newstag.text.arrays.characters import Bytes, Codes, encode

# The body's length, grams, numbers and subject. With what the index adds, it just fits the
# 160 bytes that Redis allocates for it.
SKETCH = struct.Struct(f"<H{GRAM_BYTES}s{NUMBER_BYTES}s{2 * SUBJECT_PAIRS}s")

_LEAST_CHARACTERS = 40  # shorter bodies agree by chance
_NO_LENGTH = bytes(2)
_MOST_TITLE = 100
_PIECE = 64  # articles, few enough for the processor's cache

# The row that an article is signed into, and where its parts start.
_ROW = struct.Struct(f"{SKETCH.size}s{PRESENT_BYTES}s" + f"{KEY_BYTES}s" * (PASSAGES + 1))
_GRAMS, _NUMBERS, _SUBJECT, _PRESENT, _KEYS, _LAST_KEY = accumulate(
    [2, GRAM_BYTES, NUMBER_BYTES, 2 * SUBJECT_PAIRS, PRESENT_BYTES, PASSAGES * KEY_BYTES]
)


class Signature(NamedTuple):
    keys: list[bytes]  # of passages that a copy is likely to have too, and last of the whole
    sketch: bytes
    pairs: bytes  # a bit for each pair of characters of the title and the body; not stored


def sign(articles: Sequence[Cleaned]) -> list[Signature | None]:
    """None for an article whose body is too short to tell a copy by."""
    signatures: list[Signature | None] = [None] * len(articles)
    long = [row for row, (_, body) in enumerate(articles) if len(body) >= _LEAST_CHARACTERS]
    for start in range(0, len(long), _PIECE):
        rows, texts = long[start : start + _PIECE], list[str]()
        for row in rows:
            texts += articles[row].title[:_MOST_TITLE], articles[row].body[:MOST_CHARACTERS]
        edges = np.array([0, *accumulate(map(len, texts))], np.int64)
        signed = np.zeros((len(rows), _ROW.size), np.uint8)
        _sign(encode("".join(texts)), edges, letter_table(), signed)
        for row, (sketch, pairs, *keys) in zip(rows, _ROW.iter_unpack(signed.data), strict=True):
            if not sketch.startswith(_NO_LENGTH):
                signatures[row] = Signature(keys, sketch, pairs)
    return signatures


@compiled
def _sign(text: Codes, edges: Ints, table: NDArray[np.uint16], signed: Bytes) -> None:
    """The text is titles and bodies in turn. The row of a body with too few letters stays zero."""
    letters, pairs = np.empty(MOST_CHARACTERS, np.uint32), np.empty(MOST_CHARACTERS, np.uint32)
    title_pairs = np.empty(_MOST_TITLE, np.uint32)
    for number in range(len(signed)):
        start, middle, end = edges[2 * number], edges[2 * number + 1], edges[2 * number + 2]
        in_title = read_letters(text[start:middle], table, letters, title_pairs)
        length = read_letters(text[middle:end], table, letters, pairs)
        if length >= _LEAST_CHARACTERS:
            row, title = signed[number], title_pairs[: max(in_title - 1, 0)]
            write(row, 0, _GRAMS, length)
            sketch_grams(letters[:length], pairs, row[_GRAMS:], row[_KEYS:])
            sketch_numbers(letters[:length], row[_NUMBERS:])
            sketch_subject(title, pairs[: length - 1], row[_SUBJECT:], row[_PRESENT:])
            write(row, _LAST_KEY, KEY_BYTES, hash_around(row[_GRAMS:], 0, _SUBJECT - _GRAMS))

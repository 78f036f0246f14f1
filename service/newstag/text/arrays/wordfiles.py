"""Dictionary files of other packages, read without a Python object for each word."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import Codes, encode
from newstag.text.arrays.spans import Hasher
from newstag.text.arrays.table import Hashes

_CHARACTERS_AT_ONCE = 100_000
_NEWLINE, _SPACE, _ZERO, _A, _Z = map(ord, "\n 0AZ")


class Lines(NamedTuple):
    """Some lines of the form `word count tag`."""

    codes: Codes  # their text, in lower case
    starts: Ints  # of the words
    ends: Ints
    words: Hashes
    counts: Ints
    tags: Hashes


def package_file(package: str, name: str) -> Path:
    """Importing the package is slow, and only its data is needed."""
    spec = find_spec(package)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent / name


def read_dictionary(path: Path) -> Iterator[Lines]:
    with path.open(encoding="utf-8") as file:
        while text := file.read(_CHARACTERS_AT_ONCE) + file.readline():
            yield _parse(text if text.endswith("\n") else text + "\n")


def _parse(text: str) -> Lines:
    codes = encode(text).copy()
    starts, word_ends, counts, tag_starts, line_ends = _fields(codes, text.count("\n"))
    hasher = Hasher(codes)
    words, tags = hasher(starts, word_ends), hasher(tag_starts, line_ends)
    return Lines(codes, starts, word_ends, words, counts, tags)


@compiled
def _fields(codes: Codes, lines: int) -> Ints:
    """Five rows, with a column for each line. It also puts the text in lower case."""
    fields = np.zeros((5, lines), np.int64)
    line = start = gap = earlier_gap = 0
    for at, code in enumerate(codes):
        if code == _NEWLINE:
            fields[0, line], fields[1, line] = start, earlier_gap
            for digit in range(earlier_gap + 1, gap):
                fields[2, line] = fields[2, line] * 10 + codes[digit] - _ZERO
            fields[3, line], fields[4, line] = gap + 1, at
            line, start = line + 1, at + 1
        elif code <= _SPACE:
            earlier_gap, gap = gap, at
        elif _A <= code <= _Z:
            codes[at] += 32
    return fields

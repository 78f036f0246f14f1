"""From features to the form in which examples keep them, and back."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from newstag.datatypes.example import Taught
from newstag.datatypes.matrix import TermMatrix
from newstag.text.arrays.words import JoinedWords


def taught_rows(features: TermMatrix) -> list[Taught]:
    words = JoinedWords.of(features.terms)
    text, values = words.joined(features.columns), features.values.astype("<u2")
    sizes = (words.ends + 1 - words.starts).take(features.columns)
    bounds = np.append(0, np.cumsum(sizes)).take(features.starts)
    return [
        Taught(text[start:end][:-1], values[first:stop].tobytes())
        for (start, end), (first, stop) in zip(
            pairwise(bounds.tolist()), pairwise(features.starts.tolist()), strict=True
        )
    ]


def taught_matrix(rows: Sequence[Taught]) -> TermMatrix:
    terms, columns = JoinedWords.of(
        [row.joined_terms for row in rows if row.packed_values]
    ).distinct()
    values = np.frombuffer(b"".join(row.packed_values for row in rows), dtype="<u2")
    starts = np.cumsum([0, *(len(row.packed_values) // 2 for row in rows)])
    return TermMatrix(terms, starts, columns, values.astype(np.int64))

"""Splits the examples so that each part can be tagged as news that the others have not seen."""

import numpy as np

from newstag.datatypes.matrix import Floats, Ints
from newstag.text.arrays.spans import positions
from newstag.text.arrays.table import Hashes

FOLDS = 5
LEAST_SIMILARITY = 0.2
LARGEST_STORY = 8  # examples


def assign_folds(count: int, examples: Ints, terms: Hashes, shares: Floats) -> Ints:
    """A fold for each example, from its leading terms. Those of one story stay together.

    Otherwise the ranker would learn to expect a twin of every article, which tomorrow's lack.
    The terms are in the order of their examples.
    """
    values, by_term = np.sqrt(shares), np.argsort(terms, kind="stable")
    starts, ends = (np.searchsorted(terms[by_term], terms, side) for side in ("left", "right"))
    firsts = np.searchsorted(examples, np.arange(count + 1))
    folds, sizes = np.full(count, -1), np.zeros(FOLDS, dtype=np.int64)
    for example in range(count):
        if folds[example] >= 0:
            continue
        own = slice(firsts[example], firsts[example + 1])
        shared = by_term[positions(starts[own], ends[own])]
        products = values[own].repeat(ends[own] - starts[own]) * values[shared]
        cosines = np.bincount(examples[shared], products, count)
        (near,) = ((cosines >= LEAST_SIMILARITY) & (folds < 0)).nonzero()
        story = near[np.argsort(-cosines[near], kind="stable")[:LARGEST_STORY]]
        folds[story] = folds[example] = fold = sizes.argmin()
        sizes[fold] += max(len(story), 1)
    return folds

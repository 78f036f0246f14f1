"""Some texts as arrays that a compiled loop can search."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled
from newstag.datatypes.analysis import Analysis
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.characters import HAN, Codes, encode, fold_codes, tables

SEARCHED_CHARACTERS = 2000  # of an article
Pairs = NDArray[np.uint16]
_MIXER = np.uint32(0x9E3779B1)


class Texts(NamedTuple):
    """They stand one after another, each with a newline behind it."""

    starts: Ints  # per text, and the end of the last
    codes: Codes  # per place, as are the rest: folded
    is_latin: Bools  # a letter or a digit
    pairs: Pairs  # a hash of this character and the next
    following: NDArray[np.int32]  # the next place in the same text with that hash, or -1

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        codes = fold_codes(encode("\n".join([*texts, "\n"])))
        pairs = ((codes[:-1] * _MIXER + codes[1:]) * _MIXER >> np.uint32(16)).astype(np.uint16)
        following = np.empty(len(pairs), dtype=np.int32)
        _link(starts, pairs, np.full(1 << 16, -1, dtype=np.int32), following)
        return cls(starts, codes, tables().classes.take(codes) > HAN, pairs, following)

    @classmethod
    def openings(cls, analysis: Analysis) -> Self:
        """Each has the title, a newline and the start of the body."""
        starts = analysis.article_starts
        ends = analysis.article_ends.clip(max=starts + SEARCHED_CHARACTERS)
        spans = map(slice, starts.tolist(), ends.tolist())
        return cls.of(list(map(analysis.text.__getitem__, spans)))

    def first_lines(self) -> Ints:
        """The length of each text's first line."""
        (newlines,) = (self.codes == ord("\n")).nonzero()
        lengths: Ints = newlines[np.searchsorted(newlines, self.starts[:-1])] - self.starts[:-1]
        return lengths


@compiled
def _link(
    starts: Ints, pairs: Pairs, nearest: NDArray[np.int32], following: NDArray[np.int32]
) -> None:
    for text in range(len(starts) - 1):
        for place in range(starts[text + 1] - 1, starts[text] - 1, -1):
            found = nearest[pairs[place]]
            following[place] = found if found > place else -1  # else of an earlier text
            nearest[pairs[place]] = place

"""Many words as one text, so that they can be picked and compared without a string for each."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import Codes, decode, encode
from newstag.text.arrays.spans import HashedWords, Hasher, positions
from newstag.text.arrays.table import group


class JoinedWords(NamedTuple):
    """Stretches of a text, each followed by some character."""

    codes: Codes
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        """Each text is one line or several."""
        codes = encode("\n".join([*texts, ""]))
        ends = np.flatnonzero(codes == ord("\n"))
        return cls(codes, np.append(0, ends + 1)[:-1], ends)

    def joined(self, chosen: Ints) -> str:
        """With a newline after each."""
        starts, ends = self.starts.take(chosen), self.ends.take(chosen) + 1
        codes = self.codes.take(positions(starts, ends))
        codes[np.cumsum(ends - starts) - 1] = ord("\n")
        return decode(codes)

    def distinct(self) -> tuple[HashedWords, Ints]:
        """In the order in which they come, and each line's place among them."""
        places, firsts = group(Hasher(self.codes)(self.starts, self.ends))
        return HashedWords(self.joined(firsts).split("\n")[:-1]), places

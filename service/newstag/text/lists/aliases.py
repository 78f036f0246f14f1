"""One term and one key for all the names of a thing."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import Hashes, Table
from newstag.text.lists.spelling import fold_all, readable


class Aliases:
    """`synonyms` gives each listed name its key, and `fold` is the profile's."""

    def __init__(self, synonyms: Mapping[str, str], fold: Callable[[str], str]) -> None:
        names, keys = fold_all(synonyms, fold), fold_all(synonyms.values(), fold)
        self._terms = dict(zip(names, keys, strict=True))
        self._hashes = Table(hash_words(names), hash_words(keys).view(np.int64), missing=0)
        self._keys = dict(zip(fold_all(synonyms), synonyms.values(), strict=True))

    def hashes(self, found: Hashes) -> Hashes:
        """The hashes of terms, with each alias's replaced by that of its key."""
        if not self._terms:
            return found
        keys = self._hashes.get(found).view(np.uint64)
        return np.where(keys, keys, found)

    def terms(self, folded: list[str]) -> list[str]:
        """What each term is counted as."""
        return list(map(self._terms.get, folded, folded)) if self._terms else folded

    def keys(self, spellings: Sequence[str]) -> list[str]:
        """Each term's spelling for a tag page. Ask for a whole batch at once."""
        keys = readable(spellings)
        return list(map(self._keys.get, fold_all(keys), keys)) if self._keys else keys

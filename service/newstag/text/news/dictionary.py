"""The user's words, found by joining tokens."""

from collections.abc import Callable

import numpy as np

from newstag.datatypes.matrix import Ints
from newstag.text.arrays.spans import Hasher, hash_prefixes, hash_words
from newstag.text.arrays.table import Table, hash_set
from newstag.text.lists.wordlists import Entry


class UserDictionary:
    """A segmenter can't be taught a word with a space or a dot, and `AI` would split `OpenAI`.

    So it is only taught the words of Chinese characters, and every entry is matched afterwards
    against runs of whole tokens.
    """

    def __init__(self, entries: list[Entry], teach: Callable[[Entry], object]) -> None:
        latest = {entry.word: entry for entry in entries}.values()
        for entry in latest:
            if min(entry.word) >= "\u3400" and entry.word.isalpha():
                teach(entry)
        # As in jieba, a frequency of 0 takes a word out.
        self.entries = [entry for entry in latest if entry.frequency != 0]
        self.taken_out = hash_set(hash_words([one.word for one in latest if one.frequency == 0]))
        self.bare = hash_set(hash_words([one.word for one in latest if one[1:] == (None, None)]))
        words = [entry.word for entry in self.entries]
        self.hashes = hash_words(words)
        self._words = Table(self.hashes, np.arange(len(words), dtype=np.int64), missing=-1)
        self._prefixes = hash_set(hash_prefixes(words))

    def join(self, bounds: Ints, hasher: Hasher) -> tuple[Ints, Ints]:
        """Token `i` is from `bounds[i]` to `bounds[i + 1]`. The leftmost, longest entry wins.

        Returns the new bounds, and for each new token its entry or -1.
        """
        count = len(bounds) - 1
        entries = np.full(count, -1)
        sizes = np.ones(count, dtype=np.int64)
        firsts, size = np.arange(count), 1
        while len(firsts):
            hashes = hasher(bounds[firsts], bounds[firsts + size])
            possible = self._prefixes.get(hashes)
            firsts, found = firsts[possible], self._words.get(hashes[possible])
            matched = firsts[found >= 0]
            entries[matched], sizes[matched] = found[found >= 0], size
            size += 1
            firsts = firsts[firsts + size <= count]

        kept = np.ones(len(bounds), dtype=np.bool_)
        for first in np.flatnonzero(sizes > 1).tolist():
            if kept[first]:
                kept[first + 1 : first + sizes[first]] = False
        return bounds[kept], entries[kept[:-1]]

"""Rows of integers by term, for the in-process store."""

import numpy as np

from newstag.datatypes.matrix import Ints
from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import Table


class TermTable:
    """Slot 0 keeps a row of zeros, and stands for every unknown term."""

    def __init__(self, width: int) -> None:
        self.rows = np.zeros((1, width), dtype=np.int64)
        self._terms = np.full(1, "", dtype=object)  # by slot; empty where it is free
        self._slots = Table(hash_words([]), np.empty(0, dtype=np.int64), missing=0)
        self._free = np.empty(0, dtype=np.int64)

    def __len__(self) -> int:
        return len(self.rows) - 1 - len(self._free)

    def terms(self) -> list[str]:
        return list(filter(None, self._terms.tolist()))

    def find(self, terms: list[str]) -> Ints:
        return self._slots.get(hash_words(terms))

    def read(self, terms: list[str]) -> Ints:
        return self.rows.take(self.find(terms), axis=0)

    def insert(self, terms: list[str], slots: Ints, wanted: Ints) -> None:
        """Give rows to the terms at the indexes `wanted`, and enter them in `slots`."""
        if len(wanted) > len(self._free):
            size, extra = len(self.rows), max(len(wanted), len(self.rows) // 2)
            self.rows = np.pad(self.rows, ((0, extra), (0, 0)))
            self._terms = np.append(self._terms, np.full(extra, "", dtype=object))
            self._free = np.append(self._free, np.arange(size, size + extra))
        slots[wanted] = taken = self._free[: len(wanted)]
        self._free = self._free[len(wanted) :]
        self._terms[taken] = list(map(terms.__getitem__, wanted.tolist()))
        self._slots.put(hash_words(terms).take(wanted), taken)

    def place(self, terms: list[str]) -> Ints:
        """The terms' slots, with new rows for the unknown ones."""
        slots = self.find(terms)
        self.insert(terms, slots, np.flatnonzero(slots == 0))
        return slots

    def remove(self, slots: Ints) -> None:
        """Slots must be distinct, but for those that are free or 0."""
        slots = slots[self._terms.take(slots) != ""]
        if len(slots):
            self._slots.put(hash_words(self._terms.take(slots).tolist()), np.zeros_like(slots))
            self.rows[slots], self._terms[slots] = 0, ""
            self._free = np.append(self._free, slots)

    def widen(self, width: int) -> None:
        if width > self.rows.shape[1]:
            self.rows = np.pad(self.rows, ((0, 0), (0, width - self.rows.shape[1])))

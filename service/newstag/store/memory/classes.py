"""The class sums of the in-process store."""

import numpy as np

from newstag.datatypes.change import Lessons
from newstag.datatypes.limits import MAX_LABELS
from newstag.datatypes.matrix import Bools, Ints
from newstag.store.classes import SparseSums, StoredClass, histogram_of
from newstag.store.memory.terms import TermTable


class MemoryClasses:
    def __init__(self, labels: dict[str, int], terms: list[str], sums: SparseSums) -> None:
        self.labels = dict(labels)
        self.table = TermTable(len(labels))
        slots = self.table.place(terms)
        self.table.rows[slots[sums.terms], sums.classes] = sums.values
        self._totals: Ints = self.table.rows.sum(axis=0)

    def has_room(self, lessons: Lessons) -> bool:
        return len(self.labels) + len(self._new(lessons)) - len(self._vacant(lessons)) <= MAX_LABELS

    def learn(self, lessons: Lessons, terms: list[str], in_vocabulary: Bools) -> None:
        for label, vacant in zip(self._new(lessons), self._vacant(lessons), strict=False):
            self._rename(vacant, label)
        for label, articles in zip(lessons.labels, lessons.articles, strict=True):
            self.labels[label] = max(self.labels.get(label, 0) + articles, 0)
        self.table.widen(len(self.labels))
        self._totals = np.pad(self._totals, (0, len(self.labels) - len(self._totals)))

        numbers = {label: number for number, label in enumerate(self.labels)}
        classes = np.array([numbers[label] for label in lessons.labels])[lessons.classes]
        taught = np.flatnonzero(lessons.widths)
        slots = self.table.find(terms)
        self.table.insert(terms, slots, taught[slots[taught] == 0])
        slots = slots[taught]
        cells = np.repeat(slots, lessons.widths[taught]), classes
        before = self.table.rows[cells]
        after = np.maximum(before + lessons.values * np.repeat(in_vocabulary, lessons.widths), 0)
        self.table.rows[cells] = after
        np.add.at(self._totals, classes, after - before)
        self.table.remove(slots[~self.table.rows.take(slots, axis=0).any(axis=1)])

    def merge(self, label: str, into: str | None) -> None:
        if label not in self.labels:
            return
        if into and into not in self.labels:
            self._rename(label, into)
            return
        rows, old = self.table.rows, list(self.labels).index(label)
        if into:
            new = list(self.labels).index(into)
            rows[:, new] += rows[:, old]
            self._totals[new] += self._totals[old]
            self.labels[into] += self.labels[label]
        rows[:, old] = self._totals[old] = self.labels[label] = 0
        self.table.remove(np.flatnonzero(~rows.any(axis=1)))

    def remove(self, terms: list[str]) -> None:
        slots = self.table.find(terms)
        self._totals -= self.table.rows[slots].sum(axis=0)
        self.table.remove(slots)

    def sums(self, terms: list[str]) -> SparseSums:
        rows = self.table.read(terms)
        (cells,) = (rows.ravel() != 0).nonzero()
        places, classes = np.divmod(cells, max(rows.shape[1], 1))
        return SparseSums(places, classes, rows.ravel().take(cells))

    def classes(self, *, histograms: bool = False) -> list[StoredClass]:
        return [
            StoredClass(label, articles, total, histogram_of(column) if histograms else {})
            for (label, articles), total, column in zip(
                self.labels.items(), self._totals.tolist(), self.table.rows.T, strict=True
            )
        ]

    def _new(self, lessons: Lessons) -> list[str]:
        return [label for label in lessons.labels if label not in self.labels]

    def _vacant(self, lessons: Lessons) -> list[str]:
        vacant = (stored.label for stored in self.classes() if stored.is_vacant)
        return [label for label in vacant if label not in lessons.labels]

    def _rename(self, old: str, new: str) -> None:
        self.labels = {new if label == old else label: n for label, n in self.labels.items()}

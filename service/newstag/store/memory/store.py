"""Counts in this process."""

import random
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from itertools import compress, filterfalse, repeat

import numpy as np

from newstag.datatypes.change import Advance, Change, Lessons
from newstag.datatypes.counts import ClassSums, Summary, TableSize, TermSurvey, TermTotals
from newstag.datatypes.limits import LOSSES_KEPT, Limits
from newstag.datatypes.matrix import Bools
from newstag.datatypes.tables import EXPIRING, Blobs, Claim, Keys, Table
from newstag.errors import ConflictError, CountsBehindError
from newstag.interrupts import uninterrupted
from newstag.store.classes import SparseSums, sizes_of, sorted_sums
from newstag.store.memory.claims import MemoryClaims
from newstag.store.memory.classes import MemoryClasses
from newstag.store.memory.terms import TermTable
from newstag.store.protocols import KEYS_PER_CLAIM, Store
from newstag.store.refusals import check_method, not_empty
from newstag.store.snapshot import (
    SeenBatch,
    Snapshot,
    empty_snapshot,
    pack_table,
    split_fingerprints,
    unpack_table,
)

_PAGE = 500


class MemoryStore(Store):
    """For one thread."""

    def __init__(self, snapshot: Snapshot | None = None) -> None:
        self.changed = False
        self.torn = False  # a write has failed halfway, so this state must not be saved
        self._unsurveyed: list[str] = []
        self._load(snapshot or empty_snapshot())

    def summary(self) -> Summary:
        sizes: dict[Table, TableSize] = {
            table: TableSize(len(blobs), self._bytes[table])
            for table, blobs in self._tables.items()
            if table not in EXPIRING
        }
        labels = sizes_of(self._classes.classes())
        return self._header.summary(len(self._terms), len(self._tables[Table.SEEN]), labels, sizes)

    def look_up(self, keys: Keys) -> tuple[Blobs, Summary]:
        return self.read(keys), self.summary()

    def read(self, keys: Keys) -> Blobs:
        return {
            table: dict(zip(wanted, map(self._tables[table].get, wanted, repeat(b"")), strict=True))
            for table, wanted in keys.items()
        }

    def scan(self, table: Table) -> Iterator[dict[bytes, bytes]]:
        blobs = self._tables[table]
        keys = sorted(blobs)
        for start in range(0, len(keys), _PAGE):
            yield {key: blobs[key] for key in keys[start : start + _PAGE] if key in blobs}

    def prepare(self, method: str, limits: Limits, expire: int) -> None:
        header = self._header
        check_method(header.method, method)
        with self._writing():
            header.method = method
            for name, limit in limits.given().items():
                setattr(header, name, limit)
            self._claims.expire(time.time() - header.repost_seconds, expire * KEYS_PER_CLAIM)
            oldest = time.time() - header.dedup_seconds
            while expire > 0 and self._expiry and self._expiry[0][0] <= oldest:
                for fingerprint in split_fingerprints(self._expiry.popleft()[1]):
                    del self._tables[Table.SEEN][fingerprint]
                    expire -= 1

    def apply(self, change: Change) -> TermTotals:
        self._check(change)
        header = self._header
        with self._writing():
            if new := change.new_fingerprints:
                header.articles += len(new)
                header.from_files += len(new) if change.progress is None else 0
                self._expiry.append((time.time(), b"".join(new)))
            self._advance(change.progress or {})
            self._put(change.blobs)
            slots = self._terms.find(change.terms)
            self._terms.insert(change.terms, slots, np.flatnonzero((slots == 0) & (change.df > 0)))
            rows = self._terms.rows.take(slots, axis=0)
            rows[:, 0] += change.df
            rows[:, 1] += change.cf
            rows[change.df > 0, 2] = header.articles
            self._terms.rows[slots] = rows
            if change.lessons:
                self._learn(change.lessons, change.terms, slots > 0)
        return TermTotals(header.articles, rows[:, 0], rows[:, 1])

    def claim(self, claims: Sequence[Claim], progress: dict[str, Advance]) -> list[int]:
        if not self._header.method:
            raise ConflictError
        self._check(Change(progress=progress))
        with self._writing():
            return self._claims.grant(claims)

    def merge_class(self, label: str, into: str | None, expected: Blobs) -> None:
        self._check(Change(expected=expected))
        with self._writing():
            self._classes.merge(label, into)

    def totals(self, terms: list[str]) -> TermTotals:
        rows = self._terms.read(terms)
        return TermTotals(self._header.articles, rows[:, 0], rows[:, 1])

    def class_sums(self, terms: list[str]) -> ClassSums:
        return sorted_sums(
            self._classes.classes(histograms=self._header.histograms),
            self._classes.sums(terms),
            vocabulary=len(self._classes.table),
            lessons=self._header.lessons,
            term_count=len(terms),
        )

    def scan_terms(self) -> Iterator[TermSurvey]:
        yield self._describe(self._terms.terms())

    def survey(self, count: int) -> TermSurvey:
        terms: list[str] = []
        while wanted := min(count, len(self._terms)) - len(terms):
            if not self._unsurveyed:
                self._unsurveyed = list(filterfalse(set(terms).__contains__, self._terms.terms()))
                random.Random(0).shuffle(self._unsurveyed)  # seeded, so that a run can be repeated
            terms += self._counted(self._unsurveyed[-wanted:])
            del self._unsurveyed[-wanted:]
        return self._describe(terms)

    def drop(self, terms: list[str]) -> int:
        excess = max(len(self._terms) - self._header.max_terms, 0)
        dropped = self._counted(list(dict.fromkeys(terms)))[:excess]
        with self._writing():
            self._terms.remove(self._terms.find(dropped))
            self._classes.remove(dropped)
        return excess - len(dropped)

    def progress(self) -> dict[str, int]:
        return dict(self._header.progress)

    def acknowledge_losses(self) -> list[str]:
        with self._writing():
            losses, self._header.losses = self._header.losses, []
        return losses

    def record_loss(self, description: str, from_files: int = 0) -> None:
        header = self._header
        with self._writing():
            header.from_files = max(header.from_files, from_files)
            header.losses = list(dict.fromkeys([*header.losses, description]))[-LOSSES_KEPT:]

    def snapshot(self) -> Snapshot:
        terms, class_terms = self._terms.terms(), self._classes.table.terms()
        seen = self._tables[Table.SEEN]
        return Snapshot(
            header=deepcopy(self._header),
            terms=terms,
            counts=pack_table(self._terms.read(terms)),
            labels=dict(self._classes.labels),
            class_terms=class_terms,
            class_sums=pack_table(np.column_stack(self._classes.sums(class_terms))),
            seen=[
                SeenBatch(when, joined, [seen[one] for one in split_fingerprints(joined)])
                for when, joined in self._expiry
            ],
            tables={
                table: dict(blobs)
                for table, blobs in self._tables.items()
                if blobs and table not in EXPIRING
            },
            claimed=self._claims.pages(),
        )

    def restore(self, snapshot: Snapshot, *, replace: bool) -> None:
        if self._header.articles and not replace:
            raise not_empty()
        with self._writing():
            self._load(snapshot)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with uninterrupted():
            was_torn, self.torn, self.changed = self.torn, True, True
            yield
            self.torn = was_torn

    def _counted(self, terms: list[str]) -> list[str]:
        return list(compress(terms, self._terms.find(terms).tolist()))

    def _load(self, snapshot: Snapshot) -> None:
        self._header = deepcopy(snapshot.header)
        self._terms = TermTable(3)
        slots = self._terms.place(snapshot.terms)
        self._terms.rows[slots] = unpack_table(snapshot.counts)
        sums = SparseSums(*unpack_table(snapshot.class_sums).T)
        self._classes = MemoryClasses(snapshot.labels, snapshot.class_terms, sums)
        self._expiry = deque((batch.time, batch.fingerprints) for batch in snapshot.seen)
        self._tables: Blobs = {table: {} for table in Table}
        self._bytes = dict.fromkeys(Table, 0)
        self._put(snapshot.tables)
        self._claims = MemoryClaims(self._tables[Table.REPOSTS], snapshot.claimed)
        for batch in snapshot.seen:
            fingerprints = split_fingerprints(batch.fingerprints)
            self._tables[Table.SEEN].update(zip(fingerprints, batch.histories, strict=True))

    def _check(self, change: Change) -> None:
        if change.method and change.method != self._header.method:
            raise ConflictError
        progress = self._header.progress
        behind = {
            partition: progress.get(partition)
            for partition, (expected, _) in (change.progress or {}).items()
            if expected is not None and progress.get(partition, -1) < expected
        }
        if behind:
            raise CountsBehindError(behind)
        if self.read({name: list(own) for name, own in change.expected.items()}) != change.expected:
            raise ConflictError
        if change.lessons and not self._classes.has_room(change.lessons):
            raise ConflictError

    def _advance(self, advances: dict[str, Advance]) -> None:
        progress = self._header.progress
        for partition, (expected, next_offset) in advances.items():
            progress[partition] = max(next_offset, 0 if expected is None else progress[partition])

    def _put(self, blobs: Blobs) -> None:
        for table, own in blobs.items():
            stored = self._tables[table]
            for key, blob in own.items():
                self._bytes[table] += len(blob) - len(stored.pop(key, b""))
                if blob:
                    stored[key] = blob

    def _learn(self, lessons: Lessons, terms: list[str], in_vocabulary: Bools) -> None:
        self._header.lessons += lessons.count
        self._header.histograms |= lessons.histograms
        self._classes.learn(lessons, terms, in_vocabulary)

    def _describe(self, terms: list[str]) -> TermSurvey:
        return TermSurvey(terms, *self._terms.read(terms).T)

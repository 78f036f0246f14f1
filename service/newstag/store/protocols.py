"""What a store does, job by job. It adds and returns numbers and blobs, and knows no formula.

Every call blocks, and raises OutageError when it is worth trying again later.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

from newstag.datatypes.change import Advance, Change
from newstag.datatypes.counts import ClassSums, Summary, TermSurvey, TermTotals
from newstag.datatypes.limits import Limits
from newstag.datatypes.tables import Blobs, Claim, Keys, Table
from newstag.store.snapshot import Snapshot

KEYS_PER_CLAIM = 3  # about; expiry goes by keys


class StoreReader(Protocol):
    """Changes nothing, not even the format of older counts."""

    def summary(self) -> Summary: ...

    def look_up(self, keys: Keys) -> tuple[Blobs, Summary]:
        """The blobs, empty for unknown keys, and the summary, all of one moment."""

    def read(self, keys: Keys) -> Blobs:
        """The same without the summary."""

    def scan(self, table: Table) -> Iterator[dict[bytes, bytes]]:
        """A whole table in pages, in no useful order. A key may come twice while others write."""

    def totals(self, terms: list[str]) -> TermTotals:
        """Current totals, zero for an unknown term."""

    def class_sums(self, terms: list[str]) -> ClassSums:
        """Current class sums, including what any other writer has just learned."""

    def scan_terms(self) -> Iterator[TermSurvey]:
        """The whole vocabulary in pages. A term may come twice while others write."""

    def snapshot(self) -> Snapshot:
        """A copy of everything as it was at one moment, even while others write."""


class StoreWriter(StoreReader, Protocol):
    def prepare(self, method: str, limits: Limits, expire: int) -> None:
        """Record the method and the limits that are given.

        Forgets about `expire` fingerprints at most, of those that have left the dedup window,
        and the claims of about as many articles, of those that have left the repost window.
        Raises NewstagError if the counts belong to another method.
        """

    def apply(self, change: Change) -> TermTotals:
        """Write the change atomically, and return the new totals of its terms.

        Writes nothing if it raises ConflictError or CountsBehindError. After an OutageError the
        change may or may not have been written. A class sum never goes below zero, and is kept
        only for a term of the vocabulary.
        """

    def write(self, blobs: Blobs, expected: Blobs | None = None) -> None:
        """Apply a change of blobs alone."""
        self.apply(Change(blobs=blobs, expected=expected or {}))

    def claim(self, claims: Sequence[Claim], progress: dict[str, Advance]) -> list[int]:
        """Grant the claims that can be, in order and in one step. Returns the indexes of the rest.

        So writers that race for a few keys do not hold up each other's whole batches. It raises as
        `apply` does if the store is unprepared or behind `progress`, which it does not advance.
        """

    def merge_class(self, label: str, into: str | None, expected: Blobs) -> None:
        """Add a class to another, or with None drop it. It takes steps, and can be repeated.

        Raises ConflictError as soon as a blob is not as expected.
        """

    def survey(self, count: int) -> TermSurvey:
        """About `count` terms, picked without regard to their counts, for `drop`."""

    def drop(self, terms: list[str]) -> int:
        """Remove terms with their class sums, in order, while over the cap. Returns the excess."""

    def restore(self, snapshot: Snapshot, *, replace: bool) -> None:
        """Swap in the snapshot at one moment. Without `replace`, refuses to overwrite counts."""


class Store(StoreWriter, Protocol):
    """Also knows how far the workers have come, and what has been lost on the way."""

    def cache_class_sums(self) -> None:
        """For a process that is about to ask for many, and has nothing to do yet."""
        return

    def progress(self) -> dict[str, int]:
        """For each partition, the first offset that is not counted."""

    def advance(self, progress: dict[str, Advance]) -> None:
        """Apply a change of progress alone."""
        self.apply(Change(progress=progress))

    def bookmark(self, name: str) -> bytes | None:
        key = name.encode()
        return self.read({Table.BOOKMARKS: [key]})[Table.BOOKMARKS][key] or None

    def set_bookmark(self, name: str, value: bytes | None) -> None:
        self.write({Table.BOOKMARKS: {name.encode(): value or b""}})

    def record_loss(self, description: str, from_files: int = 0) -> None:
        """Keep word of what could not be recovered, once, for the summary.

        Raises the summary's `from_files` to the one given, so that nobody misses them again.
        """

    def acknowledge_losses(self) -> list[str]:
        """Take the losses out of the summary, and return them."""

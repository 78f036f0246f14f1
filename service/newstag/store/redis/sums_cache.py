"""A worker's copy of the class sums. Reading them for every batch would double Redis's work."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from newstag.datatypes.counts import ClassSums
from newstag.datatypes.matrix import Ints
from newstag.store.classes import SparseSums, StoredClass, sorted_sums
from newstag.store.redis.encoding import as_dict, decode_classes, decode_rows, new_version
from newstag.store.redis.namespace import Namespace
from newstag.text.arrays.spans import hash_words, positions
from newstag.text.arrays.table import Hashes, Table

_WIDTHS = 512  # a row's place is its first cell times this, plus its width
_UNLISTED, _CHANGED = -1, -2  # in place of a place
_LEAST_WASTE = 1_000_000  # cells of changed rows, below which starting afresh is not worth it
_TERMS_PER_COMMAND = 1000


class _State(NamedTuple):
    classes: list[StoredClass]
    vocabulary: int
    lessons: int


class _Rows:
    """Rows of sums by the hash of their term, one after the other in two arrays."""

    def __init__(self) -> None:
        self.terms = 0
        self.is_complete = False  # then a term that is not listed has no sums
        self._places = Table(np.empty(0, np.uint64), np.empty(0, np.int64), _UNLISTED)
        self._classes, self._values = np.empty(0, np.uint8), np.empty(0, np.int64)
        self._used = self._wasted = 0

    @property
    def is_wasteful(self) -> bool:
        return self._wasted > max(self._used // 2, _LEAST_WASTE)

    def places(self, hashes: Hashes) -> Ints:
        """Below zero for a row that has to be read."""
        places = self._places.get(hashes)
        return np.where(places == _UNLISTED, 0, places) if self.is_complete else places

    def sums(self, places: Ints) -> SparseSums:
        starts, widths = np.divmod(places, _WIDTHS)
        cells = positions(starts, starts + widths)
        terms = np.arange(len(places)).repeat(widths)
        return SparseSums(terms, self._classes[cells].astype(np.int64), self._values[cells])

    def put(self, hashes: Hashes, rows: Sequence[bytes]) -> None:
        new = decode_rows(rows)
        cells = slice(self._used, self._used + len(new.values))
        if cells.stop > len(self._values):
            more = (0, cells.stop * 3 // 2 - len(self._values))
            self._classes, self._values = np.pad(self._classes, more), np.pad(self._values, more)
        self._classes[cells], self._values[cells], self._used = new.classes, new.values, cells.stop
        widths = np.bincount(new.terms, minlength=len(rows))
        self._set(hashes, (cells.start + widths.cumsum() - widths) * _WIDTHS + widths)

    def forget(self, hashes: Hashes) -> None:
        self._set(hashes, np.full(len(hashes), _CHANGED))

    def _set(self, hashes: Hashes, places: Ints) -> None:
        before = self._places.get(hashes)
        self.terms += int(np.count_nonzero(before == _UNLISTED))
        self._wasted += int((before[before > 0] % _WIDTHS).sum())
        self._places.put(hashes, places)


class SumsCache:
    """Checked against Redis's list of changes on every use, so it is never out of date."""

    def __init__(self, namespace: Namespace, most_terms: int) -> None:
        self._most_terms = most_terms
        self._namespace = namespace
        self._key = namespace.key("sums")
        self._version = new_version()
        self._rows = _Rows()

    def class_sums(self, terms: list[str]) -> ClassSums:
        state = self._catch_up()
        hashes = hash_words(terms if state.vocabulary else [])
        places = self._rows.places(hashes)
        if len(unread := np.flatnonzero(places < 0)):
            # Once half as many rows were asked for as there are, reading them all is the cheaper
            # way: from then on, a term that the model does not know costs nothing.
            is_worth_all = state.vocabulary <= 2 * (self._rows.terms + len(unread))
            if not (is_worth_all and self._fetch_all(state)):
                self._rows.put(hashes[unread], self._fetch([terms[at] for at in unread.tolist()]))
            sums = self._rows.sums(self._rows.places(hashes))
            state = self._catch_up()  # so that the classes are no older than the rows
        else:
            sums = self._rows.sums(places)
        if sums.classes.max(initial=-1) >= len(state.classes):
            return self.class_sums(terms)  # the namespace was replaced between the calls
        return sorted_sums(
            state.classes,
            sums,
            vocabulary=state.vocabulary,
            lessons=state.lessons,
            term_count=len(terms),
        )

    def fill(self) -> None:
        self._fetch_all(self._catch_up())

    def _catch_up(self) -> _State:
        """Forget the rows that have changed."""
        reply = self._namespace.run("class_sums", {"version": self._version})
        version, changes, classes, histogram, vocabulary, lessons = reply
        for change in changes or ():
            self._rows.forget(hash_words(change[len(version) :].decode().split("\n")))
        if changes is None or self._rows.terms > self._most_terms or self._rows.is_wasteful:
            self._rows = _Rows()
        self._version = version.decode() or new_version()
        decoded = decode_classes(as_dict(classes), as_dict(histogram).items())
        return _State(decoded, vocabulary, lessons)

    def _fetch_all(self, state: _State) -> bool:
        """Unless that was done before, or there are too many."""
        if self._rows.is_complete or state.vocabulary > 0.9 * self._most_terms:
            return False
        with self._namespace.connection.client() as client:
            stored = cast(dict[bytes, bytes], client.hgetall(self._key))
        terms = b"\n".join(stored).decode().split("\n") if stored else []
        self._rows = _Rows()
        self._rows.put(hash_words(terms), list(stored.values()))
        self._rows.is_complete = True
        return True

    def _fetch(self, terms: list[str]) -> list[bytes]:
        """Not in a script, which would double the cost."""
        with self._namespace.connection.client() as client:
            commands = client.pipeline(transaction=False)
            for start in range(0, len(terms), _TERMS_PER_COMMAND):
                commands.hmget(self._key, terms[start : start + _TERMS_PER_COMMAND])
            return [row or b"" for reply in commands.execute() for row in reply]

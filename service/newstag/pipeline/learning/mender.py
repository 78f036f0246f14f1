"""Carries mends out. Any writer finishes one that is pending, so a kill halfway costs nothing."""

import time
from contextlib import suppress
from itertools import islice

from newstag.datatypes.change import Change
from newstag.datatypes.history import History
from newstag.datatypes.tables import Table
from newstag.errors import ConflictError, NewstagError
from newstag.model.categories.taught import taught_matrix
from newstag.pipeline.learning.eviction import remove_examples
from newstag.pipeline.learning.examples import Examples, Listed, list_examples
from newstag.pipeline.learning.lessons import Move, Moves, merge_lessons
from newstag.pipeline.learning.mends import LOG, Mend, Mends
from newstag.pipeline.learning.traffic import unsample
from newstag.records import list_names
from newstag.store import StoreWriter
from newstag.store.draft import Draft
from newstag.store.snapshot import Snapshot

_REMOVED_AT_ONCE = 1000


class Mender:
    """Remembers every mend that it has seen, and puts back those that the store loses."""

    def __init__(self, store: StoreWriter) -> None:
        self._store = store
        self.mends = Mends()

    def remember(self, encoded: bytes) -> None:
        """Take in a log that was kept elsewhere, as `mends.encoded` gave it."""
        if encoded != self.mends.encoded:
            self.mends = self.mends.adding(Mends.decode(encoded).log)

    def settle(self) -> Mends:
        """Returns once the counts reflect all mends, whether stored or remembered."""
        while True:
            stored = Mends.read(self._store)
            mends = stored.adding(self.mends.log)
            if mends.digest == stored.digest and not mends.pending:
                self.mends = mends
                return mends
            with suppress(ConflictError):
                if mends.digest == stored.digest:
                    self._carry_out(mends.pending[0], mends)
                    mends = Mends(mends.log, mends.pending[1:])
                self._store.write(mends.as_blobs(), stored.as_expectation())

    def rename(self, label: str, new_name: str) -> None:
        mends = self.settle()
        self._check_known(label)
        if label == new_name:
            raise NewstagError(f'the label is called "{label}" already')
        if (target := mends.name_of(new_name)) not in (new_name, label):
            fate = f'renamed to "{target}"' if target else "deleted"
            raise NewstagError(f'"{new_name}" has been {fate}: undo that first')
        self._add(Mend(self._now_ms(), "rename", label, new_name))

    def delete(self, label: str) -> None:
        self.settle()
        self._check_known(label)
        self._add(Mend(self._now_ms(), "delete", label))
        examples = list_examples(self._store, self.mends)
        useless = (one for one in examples if one.entry.size and not one.teaches)
        while listed := list(islice(useless, _REMOVED_AT_ONCE)):
            remove_examples(self._store, listed)

    def undo(self, label: str) -> None:
        """Learn the label under its own name again. What was merged or deleted stays so."""
        if label not in self.settle().rules:
            raise NewstagError(f'"{label}" has been neither renamed nor deleted')
        self._add(Mend(self._now_ms(), "undo", label))

    def forget(self, name: str) -> Listed:
        """Take back what the article with this id or fingerprint has taught."""
        found = {
            one.fingerprint.hex(): one
            for one in list_examples(self._store, self.settle())
            if one.teaches and name in (*one.entry.ids, one.fingerprint.hex())
        }
        if not found:
            raise NewstagError(f'no example has the id or the fingerprint "{name}"')
        if len(found) > 1:
            choices = [f"{key} ({one.history.label or 'no label'})" for key, one in found.items()]
            raise NewstagError(
                f'{len(found):,} examples have the id "{name}": give one of their fingerprints, '
                f"which `labels export` shows with the texts: {', '.join(choices[:10])}"
            )
        [(fingerprint, listed)] = found.items()
        example = Examples(Draft(self._store, {})).example(listed.fingerprint)
        if example and listed.history.label and not example.taught:
            raise NewstagError(
                f'what "{name}" taught was not recorded, so it cannot be taken back: '
                "its label was learned in the paper profile before its example was kept"
            )
        self._add(Mend(self._now_ms(), "forget", fingerprint))
        return listed

    def _check_known(self, label: str) -> None:
        if label not in (labels := self._store.summary().labels):
            raise NewstagError(f'there is no label "{label}"; there are: {list_names(labels)}')

    def _now_ms(self) -> int:
        return max(int(time.time() * 1000), self.mends.latest_ms + 1)

    def _add(self, mend: Mend) -> None:
        self.mends = self.mends.adding([mend])
        self.settle()

    def _carry_out(self, mend: Mend, mends: Mends) -> None:
        if mend.kind == "forget":
            self._take_back(bytes.fromhex(mend.name), mend.time_ms, mends)
        elif mend.kind != "undo":
            self._store.merge_class(mend.name, mend.new_name or None, mends.as_expectation())

    def _take_back(self, fingerprint: bytes, time_ms: int, mends: Mends) -> None:
        draft = Draft(self._store, {Table.EXAMPLE_INDEX: [fingerprint]})
        examples = Examples(draft)
        stored = History.decode(examples.history(fingerprint))
        if not (example := examples.example(fingerprint)) or stored.mended_ms >= time_ms:
            return
        history = Mends(mend for mend in mends.log if mend.time_ms <= time_ms).update(stored)
        terms, lessons = list[str](), None
        if example.taught and history.label:
            moves = Moves(taught_matrix([example.taught]), [Move(history.label, None)])
            terms, lessons = merge_lessons([moves], [], histograms=False)
        examples.set_history(fingerprint, history.relabelled(None))
        examples.remove(fingerprint)
        unsample(self._store, draft, fingerprint)
        expected = draft.expected | mends.as_expectation()
        self._store.apply(Change(expected=expected, blobs=draft.blobs).teaching(terms, lessons))


def restore_with_mends(store: StoreWriter, snapshot: Snapshot, *, replace: bool) -> int:
    """An older backup must not bring a typo back. Returns how many mends it needed."""
    mends = own = Mends.decode(snapshot.tables.get(Table.MENDS, {}).get(LOG, b""))
    with suppress(NewstagError):  # a damaged namespace is what a backup is for
        mends = Mends.read(store).over(own, int(time.time() * 1000))
    if mends is not own:
        snapshot.tables |= mends.as_blobs()
    store.restore(snapshot, replace=replace)
    Mender(store).settle()
    return len(mends.pending)

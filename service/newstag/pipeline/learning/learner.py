"""Decides which label each article of a batch ends up with, and what that changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from newstag.datatypes.article import Article
from newstag.datatypes.change import Lessons, Origin
from newstag.datatypes.example import Example, IndexEntry, Taught, pack_text
from newstag.datatypes.history import History, has_labels
from newstag.datatypes.matrix import TermMatrix
from newstag.datatypes.tables import Keys, Table
from newstag.model.categories import CategoryModel
from newstag.model.categories.taught import taught_matrix, taught_rows
from newstag.pipeline.batch import AnalysedBatch
from newstag.pipeline.learning.edits import is_edit
from newstag.pipeline.learning.examples import Examples, id_key
from newstag.pipeline.learning.lessons import Move, Moves, merge_lessons
from newstag.pipeline.learning.mends import DIGEST, Mends
from newstag.store.draft import Draft

_IDS_KEPT = 8  # of one text


@dataclass(slots=True)
class _Revision:
    """What becomes of one fingerprint."""

    old_label: str | None
    history: History
    row: int | None = None  # None once its lesson is taken back
    ids: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()


def keys_to_learn(articles: Sequence[Article]) -> Keys:
    """What a Learner will read, besides what is stored under the batch's fingerprints."""
    ids = [id_key(one.id) for one in articles if one.id and (one.label or one.keywords)]
    return {Table.MENDS: [DIGEST], Table.EXAMPLE_IDS: ids}


class Learner:
    """Serves one batch: `take` its articles in order, then `finish`. Only the draft changes."""

    def __init__(self, draft: Draft, mends: Mends, batch: AnalysedBatch) -> None:
        self._draft = draft
        self._examples = Examples(draft)
        self._mends = mends
        self._batch = batch
        self.declined = 0  # labels of archives that would have undone a correction
        self._revisions: dict[bytes, _Revision] = {}

    def label_of(self, fingerprint: bytes) -> str | None:
        if fingerprint in self._revisions or has_labels(self._examples.history(fingerprint)):
            return self._history(fingerprint).label
        return None

    def fetch(self, rows: list[int]) -> None:
        """Read in one round trip the examples that these articles may correct or replace."""
        wanted: list[bytes] = []
        for row in rows:
            fingerprint, article = self._batch.analysis.fingerprints[row], self._batch.articles[row]
            if self._examples.entry(fingerprint):
                wanted.append(fingerprint)
            if article.id:
                wanted += self._examples.with_id(article.id)
        self._examples.fetch(wanted)

    def take(self, row: int) -> None:
        """Learn an article's label and keywords, unless that would undo a correction."""
        article, origin = self._batch.articles[row], self._batch.origin(row)
        fingerprint = self._batch.analysis.fingerprints[row]
        label, history = self._label(row), self._history(fingerprint)
        if not (label or article.keywords) or (not history.label and self._is_forgotten(row)):
            return
        replaced = None if self._teaches(fingerprint) else self._earlier_version(row)
        rivals = [history, self._history(replaced)] if replaced else [history]
        if label and not all(one.accepts(label, origin, article.archive) for one in rivals):
            self._decline(fingerprint, label, origin)
            return
        if replaced and not label and self._examples.entry(fingerprint):
            return  # an old version, read again
        revision = self._revision(fingerprint)
        if replaced:
            history = rivals[-1]._replace(mark=history.mark)
            revision.keywords = self._keywords(replaced)
            self.take_back(replaced)
        revision.history = history.labelled(label, origin, article.archive) if label else history
        revision.row = row
        revision.keywords = article.keywords or revision.keywords
        if article.id and len(revision.ids) < _IDS_KEPT and self._draft.summary.max_example_bytes:
            revision.ids = tuple(dict.fromkeys((*revision.ids, article.id)))
            self._examples.set_id(fingerprint, article.id)

    def take_back(self, fingerprint: bytes) -> None:
        revision = self._revision(fingerprint)
        revision.history, revision.row = revision.history.relabelled(None), None

    def first_labels(self) -> dict[int, str]:
        """By row, the labels of articles that had none."""
        return {
            one.row: one.history.label
            for one in self._revisions.values()
            if one.row is not None and one.history.label and not one.old_label
        }

    def finish(
        self, model: CategoryModel, features_of: Callable[[list[int]], TermMatrix]
    ) -> tuple[list[str], Lessons | None]:
        """Put histories and examples into the draft. Returns the terms to change, with the lessons.

        An article that has an example moves exactly what that says it taught.
        """
        stored = {one: self._examples.example(one) or Example() for one in self._revisions}
        taught = {one: example.taught for one, example in stored.items() if example.taught}
        known = [one for one in taught if self._is_moved(one)]
        rows = {
            fingerprint: one.row
            for fingerprint, one in self._revisions.items()
            if one.row is not None and one.history.label and fingerprint not in taught
            if model.features_are_repeatable or not one.old_label
        }
        groups = []
        if known:
            groups.append(self._moves(known, taught_matrix([taught[one] for one in known])))
        if rows:
            features = features_of(list(rows.values()))
            taught |= zip(rows, taught_rows(features), strict=True)
            if moved := {at: one for at, one in enumerate(rows) if self._is_moved(one)}:
                groups.append(self._moves(list(moved.values()), features.take(list(moved))))
        for fingerprint, example in stored.items():
            self._record(fingerprint, example, taught.get(fingerprint))
        if self._revisions:
            self._draft.rely_on(Table.MENDS, DIGEST)
        terms = self._batch.analysis.counts.terms
        if not groups:
            return terms, None
        return merge_lessons(groups, terms, histograms=model.needs_histograms)

    def _record(self, fingerprint: bytes, stored: Example, taught: Taught | None) -> None:
        revision, summary = self._revisions[fingerprint], self._draft.summary
        entry, history = self._examples.entry(fingerprint), revision.history
        self._examples.set_history(fingerprint, history)
        if not summary.max_example_bytes:
            return
        listed = IndexEntry(
            history.encode(), next(iter(revision.ids), None), other_ids=revision.ids[1:]
        )
        if revision.row is None:
            self._examples.keep(fingerprint, listed, None)
            return
        keywords = revision.keywords or stored.keywords
        example = Example(pack_text(self._batch.analysis.cleaned[revision.row]), keywords, taught)
        if example != stored or not entry or entry.ids != revision.ids:
            hashed = xxh3_64_intdigest("\n".join(keywords).encode()) if keywords else 0
            entry = replace(listed, arrival=summary.articles, has_text=True, keywords_hash=hashed)
            self._examples.keep(fingerprint, entry, example)

    def _label(self, row: int) -> str | None:
        label, origin = self._batch.articles[row].label, self._batch.origin(row)
        if label and origin and origin.time_ms and self._batch.recounting:
            return self._mends.name_then(label, origin.time_ms)
        return label and self._mends.name_of(label)

    def _decline(self, fingerprint: bytes, label: str, origin: Origin | None) -> None:
        if origin:
            return
        self.declined += 1
        if revision := self._revisions.get(fingerprint):
            revision.history = revision.history.declining(label)
        elif (history := self._history(fingerprint)).label:
            self._examples.set_history(fingerprint, history.declining(label))

    def _teaches(self, fingerprint: bytes) -> bool:
        if revision := self._revisions.get(fingerprint):
            return revision.row is not None
        return bool(self.label_of(fingerprint) or self._keywords(fingerprint))

    def _keywords(self, fingerprint: bytes) -> tuple[str, ...]:
        revision, example = self._revisions.get(fingerprint), self._examples.example(fingerprint)
        return (revision.keywords if revision else ()) or (example.keywords if example else ())

    def _history(self, fingerprint: bytes) -> History:
        if revision := self._revisions.get(fingerprint):
            return revision.history
        return self._mends.update(History.decode(self._examples.history(fingerprint)))

    def _revision(self, fingerprint: bytes) -> _Revision:
        history, entry = self._history(fingerprint), self._examples.entry(fingerprint)
        revision = _Revision(history.label, history, ids=entry.ids if entry else ())
        return self._revisions.setdefault(fingerprint, revision)

    def _is_moved(self, fingerprint: bytes) -> bool:
        revision = self._revisions[fingerprint]
        return revision.old_label != revision.history.label

    def _moves(self, fingerprints: list[bytes], features: TermMatrix) -> Moves:
        revisions = map(self._revisions.__getitem__, fingerprints)
        return Moves(features, [Move(one.old_label, one.history.label) for one in revisions])

    def _is_forgotten(self, row: int) -> bool:
        """Then only a later message teaches it again, and no archive."""
        if not (since := self._mends.forgotten_ms.get(self._batch.analysis.fingerprints[row])):
            return False
        origin = self._batch.origin(row)
        return origin.time_ms <= since if origin else self._batch.articles[row].archive is not None

    def _earlier_version(self, row: int) -> bytes | None:
        """An example with the same id and mostly the same text."""
        article_id, cleaned = self._batch.articles[row].id, self._batch.analysis.cleaned
        for other in reversed(self._examples.with_id(article_id) if article_id else []):
            if not self._teaches(other):
                continue
            if example := self._examples.example(other):
                text = example.packed_text
            elif (revision := self._revisions.get(other)) and revision.row is not None:
                text = pack_text(cleaned[revision.row])
            else:
                continue
            if is_edit(text, pack_text(cleaned[row])):
                return other
        return None

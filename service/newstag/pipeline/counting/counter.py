"""Writes a batch to the store, once: plan, apply, and plan again if another writer came first."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from newstag.datatypes.counts import Summary, TermTotals
from newstag.datatypes.matrix import TermMatrix
from newstag.datatypes.tables import Blobs, Table
from newstag.errors import ConflictError, FileCountsLostError
from newstag.model.keywords import find_keywords
from newstag.pipeline.batch import Accepted, AnalysedBatch, Verdict
from newstag.pipeline.counting.plan import Plan
from newstag.pipeline.counting.pruning import prune
from newstag.pipeline.learning.eviction import Evictor, example_bytes
from newstag.pipeline.learning.mender import Mender
from newstag.pipeline.learning.mends import DIGEST, Mends
from newstag.pipeline.learning.traffic import sample_traffic, thin_traffic
from newstag.pipeline.reposts.verdicts import enter_reposts
from newstag.pipeline.tagging.tagger import Tagger
from newstag.settings import Settings
from newstag.store import StoreWriter
from newstag.store.refusals import check_method
from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import hash_set

# One step blocks Redis for about two microseconds for each term, and for each class sum.
_MOST_CELLS = 200_000
_PREPARE_SECONDS, _PREPARE_ARTICLES = 1.0, 1000

_log = logging.getLogger(__name__)

BeforeLearning = Callable[[AnalysedBatch, dict[int, str]], None]  # gets the first labels, by row


class Counter:
    """It keeps the tagger refreshed, and learns for the tagger's model."""

    def __init__(self, settings: Settings, store: StoreWriter, tagger: Tagger) -> None:
        self.mender = Mender(store)
        self.from_files = 0  # how many articles from outside Kafka the store is known to have had
        self._settings = settings
        self._store = store
        self._tagger = tagger
        self._evictor = Evictor(store)
        self._prepared_at = -np.inf
        self._unprepared = 0  # articles since then

    def count(
        self,
        batch: AnalysedBatch,
        *,
        learn: bool = True,
        before_learning: BeforeLearning | None = None,
    ) -> tuple[list[Verdict], TermTotals]:
        """Returns what became of each article, and the new totals of the batch's terms."""
        verdicts: list[Verdict] = []
        counts = batch.analysis.counts
        df, cf = np.zeros((2, len(counts.terms)), dtype=np.int64)
        for part in _parts(batch, learn):
            own, totals = self._write(part, learn, before_learning)
            if part is batch:
                return own, totals
            first, last = counts.starts[[len(verdicts), len(verdicts) + len(own)]]
            (columns,) = np.bincount(counts.columns[first:last]).nonzero()
            df[columns], cf[columns] = totals.df, totals.cf
            verdicts += own
            before_learning = None  # one part is a large enough sample
        return verdicts, TermTotals(totals.articles, df, cf)

    def _write(
        self,
        batch: AnalysedBatch,
        learn: bool,
        before_learning: BeforeLearning | None,
    ) -> tuple[list[Verdict], TermTotals]:
        while True:
            self._prepare(len(batch.articles))
            try:
                plan = Plan(self._settings, self._store, batch, self._follow, learn=learn)
                self._check_from_files(plan.summary, batch)
                verdicts = enter_reposts(
                    self._store,
                    batch,
                    plan.verdicts,
                    plan.summary.repost_seconds,
                )
                change = plan.change.teaching(
                    *plan.learner.finish(self._tagger.model, partial(self._features, plan, batch))
                )
                if self._tagger.needs_traffic(plan.summary.labels):
                    sample_traffic(plan.draft, batch, _unlabelled(plan))
                if before_learning and (labels := plan.learner.first_labels()):
                    before_learning(batch, labels)
                totals = self._store.apply(change)
                break
            except ConflictError:
                self._prepared_at = -np.inf  # the store may have been emptied
        if declined := plan.learner.declined:
            _log.warning("labels that would undo a correction, and were passed over: %d", declined)
        self.from_files += 0 if batch.delivery else len(plan.new_rows)
        added = int(np.count_nonzero((totals.df == change.df) & (change.df > 0)))
        self._keep_bounds(plan, totals.articles, added)
        size = len(plan.change.terms)
        return verdicts, replace(totals, df=totals.df[:size], cf=totals.cf[:size])

    def _prepare(self, articles: int) -> None:
        self._unprepared += articles
        window = self._settings.limits.dedup_seconds or np.inf
        is_recent = time.monotonic() - self._prepared_at < min(_PREPARE_SECONDS, window / 10)
        if not is_recent or self._unprepared >= _PREPARE_ARTICLES:
            if self._prepared_at == -np.inf:
                # Counts of another profile are refused before a write could upgrade their format.
                check_method(self._store.summary().method, self._settings.method)
            expire = max(2 * self._unprepared, 5000)
            self._store.prepare(self._settings.method, self._settings.limits, expire)
            self._prepared_at, self._unprepared = time.monotonic(), 0

    def _follow(self, blobs: Blobs) -> Mends:
        digest = blobs[Table.MENDS][DIGEST]
        if digest != self.mender.mends.digest or self.mender.mends.pending:
            self.mender.settle()
            raise ConflictError  # what was read with the digest is out of date
        self._tagger.follow(blobs)
        return self.mender.mends

    def _check_from_files(self, summary: Summary, batch: AnalysedBatch) -> None:
        expected = max(self.from_files, batch.delivery.from_files if batch.delivery else 0)
        self.from_files = summary.from_files
        if summary.from_files < expected:
            raise FileCountsLostError(expected, summary.from_files)

    def _features(self, plan: Plan, batch: AnalysedBatch, rows: list[int]) -> TermMatrix:
        analysis = batch.analysis
        if rows != list(range(len(batch.articles))):  # over the same terms, as the totals are
            analysis = replace(analysis.take(rows), counts=analysis.counts.take(rows))
        features = self._tagger.model.features(
            analysis,
            lambda: find_keywords(analysis, plan.totals_after().at_least_once(), self._settings),
        )
        new_rows = set(plan.new_rows)
        if not (repeats := [at for at, row in enumerate(rows) if row not in new_rows]):
            return features
        # A repeat can have terms outside the vocabulary, for which the store keeps no sums.
        added = hash_set(hash_words(plan.change.terms)[plan.change.df > 0])
        is_counted = added.get(hash_words(features.terms))
        (columns,) = np.bincount(features.take(repeats).columns).nonzero()
        stored = self._store.totals([features.terms[column] for column in columns.tolist()])
        is_counted[columns] |= stored.df > 0
        return features.only(is_counted[features.columns])

    def _keep_bounds(self, plan: Plan, articles: int, added_terms: int) -> None:
        summary, written = plan.summary, plan.draft.blobs
        prune(self._store, articles, summary.terms + added_terms - summary.max_terms, added_terms)
        thin_traffic(self._store, summary, len(written[Table.TRAFFIC]))
        if written[Table.EXAMPLES] or example_bytes(summary) > summary.max_example_bytes:
            self._evictor.evict(self.mender.mends)


def _parts(batch: AnalysedBatch, learn: bool) -> Iterator[AnalysedBatch]:
    """The batch, or parts of it that are each small enough for one step."""
    size, cells = len(batch.articles), _cells(batch, len(batch.articles), learn)
    if cells <= _MOST_CELLS or size == 1:
        yield batch
        return
    # Articles share terms, so half of them have far more than half of the cells.
    parts = min(cells // _MOST_CELLS + 1, size)
    parts = min(
        max(math.ceil(1.1 * parts * _cells(batch, size // parts, learn) / _MOST_CELLS), parts), size
    )
    for start, stop in pairwise(size * number // parts for number in range(parts + 1)):
        yield from _parts(batch.part(start, stop), learn)


def _cells(batch: AnalysedBatch, size: int, learn: bool) -> int:
    """The terms and the class sums that the first `size` articles change."""
    counts, rows_by_label = batch.analysis.counts, defaultdict(list)
    for row, article in enumerate(batch.articles[:size] if learn else ()):
        if article.label:
            rows_by_label[article.label].append(row)
    columns = [counts.take(rows).columns for rows in rows_by_label.values()]
    if size < len(counts):
        columns.append(counts.columns[: counts.starts[size]])
    terms = len(counts.terms) if size == len(counts) else 0
    return terms + sum(int(np.count_nonzero(np.bincount(own))) for own in columns)


def _unlabelled(plan: Plan) -> list[int]:
    verdicts = ((row, plan.verdicts[row]) for row in plan.new_rows)
    return [row for row, one in verdicts if isinstance(one, Accepted) and not one.label]

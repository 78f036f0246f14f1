"""Decides, from what the store knows, what each article of a batch adds. It writes nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from uuid import uuid4

import numpy as np

from newstag.datatypes.change import Change, Origin
from newstag.datatypes.counts import TermTotals
from newstag.datatypes.history import came_first, mark_of
from newstag.datatypes.matrix import Ints, TermMatrix
from newstag.datatypes.tables import Blobs, Table
from newstag.pipeline.batch import Accepted, AnalysedBatch, Verdict
from newstag.pipeline.learning.examples import Examples
from newstag.pipeline.learning.gate import LabelGate
from newstag.pipeline.learning.learner import Learner, keys_to_learn
from newstag.pipeline.learning.mends import Mends
from newstag.pipeline.learning.traffic import KEYS_TO_SAMPLE
from newstag.pipeline.tagging.tagger import POLLED
from newstag.settings import TaggingSettings
from newstag.store import StoreReader
from newstag.store.draft import Draft
from newstag.store.refusals import check_method


class Plan:
    """Takes the articles in order, so a batch ends as its articles would one by one."""

    def __init__(
        self,
        settings: TaggingSettings,
        store: StoreReader,
        batch: AnalysedBatch,
        follow: Callable[[Blobs], Mends],
        *,
        learn: bool = True,
        alone: bool = False,
    ) -> None:
        """With `alone`, each article's verdict is as if the others were not there.

        `follow` gets the blobs that a Tagger polls, which saves it a round trip.
        """
        fingerprints = batch.analysis.fingerprints
        keys = {Table.SEEN: fingerprints, Table.EXAMPLE_INDEX: fingerprints}
        self.draft = Draft(store, keys, keys_to_learn(batch.articles), KEYS_TO_SAMPLE, POLLED)
        self.summary = self.draft.summary
        check_method(self.summary.method, settings.method)
        mends = follow(self.draft.stored)
        self.learner = Learner(self.draft, mends, batch)
        self.verdicts: list[Verdict] = []
        self.new_rows: list[int] = []
        self._method = settings.method
        self._store = store
        self._batch = batch
        self._mends = mends
        self._gate = partial(LabelGate, settings.labels, self.summary.labels, mends)
        self._take_articles(learn and not alone, alone)

    @cached_property
    def change(self) -> Change:
        batch, fingerprints = self._batch, self._batch.analysis.fingerprints
        df, cf = merge_counts(batch.analysis.counts.take(self.new_rows))
        return Change(
            method=self._method,
            new_fingerprints=[fingerprints[row] for row in self.new_rows],
            expected=self.draft.expected,
            blobs=self.draft.blobs,
            terms=batch.analysis.counts.terms,
            df=df,
            cf=cf,
            progress=batch.delivery.progress if batch.delivery else None,
        )

    def totals_after(self) -> TermTotals:
        """What the totals of the batch's terms would be, were the change written now."""
        now, change = self._store.totals(self.change.terms), self.change
        articles = now.articles + len(self.new_rows)
        return replace(now, articles=articles, df=now.df + change.df, cf=now.cf + change.cf)

    def _take_articles(self, learn: bool, alone: bool) -> None:
        batch, mends, gate = self._batch, self._mends, self._gate()
        examples, this_call = Examples(self.draft), uuid4().hex
        teaching = [row for row, one in enumerate(batch.articles) if one.label or one.keywords]
        self.learner.fetch(teaching if learn else [])
        for row, fingerprint in enumerate(batch.analysis.fingerprints):
            article, origin = batch.articles[row], batch.origin(row) or Origin(this_call, row, 0)
            if article.label and (
                refusal := (self._gate() if alone else gate).refusal(article.label)
            ):
                self.verdicts.append(refusal)
                continue
            if not (history := examples.history(fingerprint)) and not alone:
                self.draft.set(Table.SEEN, fingerprint, mark_of(origin.partition, origin.offset))
                self.new_rows.append(row)
            if learn and (article.label or article.keywords):
                self.learner.take(row)
            label = article.label and mends.name_of(article.label)
            if history and (not label or (learn and article.archive is not None)):
                label = self.learner.label_of(fingerprint) or label
            self.verdicts.append(Accepted(bool(history) and not came_first(origin, history), label))


def merge_counts(counts: TermMatrix) -> tuple[Ints, Ints]:
    """The df and cf that the articles add to each term."""
    size = len(counts.terms)
    df = np.bincount(counts.columns, minlength=size)
    cf = np.bincount(counts.columns, weights=counts.values, minlength=size)
    return df, cf.astype(np.int64)

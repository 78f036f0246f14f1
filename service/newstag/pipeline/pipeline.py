"""Analyse a batch, count it once, learn its labels, and tag it against the new counts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from newstag.datatypes.article import Article
from newstag.datatypes.change import Delivery
from newstag.enrichment import Category
from newstag.errors import BadRecordError
from newstag.model.reposts import sign
from newstag.pipeline.batch import Accepted, AnalysedBatch
from newstag.pipeline.counting.counter import Counter
from newstag.pipeline.fitting.fitter import is_outgrown, refit
from newstag.pipeline.fitting.stored import Basis, FitHeader
from newstag.pipeline.tagging.accuracy import RollingAccuracy
from newstag.pipeline.tagging.previewer import Previewer
from newstag.pipeline.tagging.results import Result, assemble
from newstag.settings import Settings
from newstag.store import Store
from newstag.store.memory.store import MemoryStore
from newstag.text import build_analyzer
from newstag.text.clean.patterns import compile_all

# Pairs of an article and a term that are in memory at once. A full batch of news has fewer.
_MOST_ENTRIES = 1_200_000
_ANY_ARTICLE = Article("港口扩建", "北岭港口昨天开工扩建，将新增3个泊位。\n" * 4)

StageTimer = Callable[[str], AbstractContextManager[object]]
untimed: StageTimer = nullcontext


class Pipeline:
    """For one thread. A call that raises can be repeated: nothing is counted twice."""

    def __init__(self, settings: Settings, store: Store | None = None) -> None:
        self.settings = settings
        self.store = store or MemoryStore()
        self.analyzer = build_analyzer(settings)
        self.previewer = Previewer(settings, self.store, self.analyzer)
        self.tagger = self.previewer.tagger
        self.counter = Counter(settings, self.store, self.tagger)
        self.recent_accuracy = RollingAccuracy(self.tagger, self.store)

    def analyze(self, articles: Sequence[Article], stage: StageTimer = untimed) -> AnalysedBatch:
        """The one call that any thread may make, to work ahead of `enrich`.

        Of articles with very many terms, it takes only the first few.
        """
        with stage("analyse"):
            analysis = self.analyzer.analyze(articles, _MOST_ENTRIES)
            taken = articles[: len(analysis.cleaned)]
            return AnalysedBatch(taken, analysis, signatures=sign(analysis.cleaned))

    def enrich(
        self,
        articles: Sequence[Article],
        *,
        count: bool = True,
        fit_ahead: bool = True,
        delivery: Delivery | None = None,
        analysed: AnalysedBatch | None = None,
        stage: StageTimer = untimed,
    ) -> list[Result]:
        """One result for each article. Without `count`, tags as if the batch had been counted.

        It refits when that is due, except for a delivery: a worker's batches never wait for a fit.
        Without `fit_ahead`, a batch of labelled articles leaves that to one that needs a guess, or
        to `refit_if_outgrown`.
        """
        results: list[Result] = []
        for batch in self._analysed(articles, delivery, analysed, stage):
            results += (
                self._enrich(batch, stage, fit_ahead) if count else self.previewer.together(batch)
            )
        return results

    def train(
        self, articles: Sequence[Article], *, learn: bool = True, delivery: Delivery | None = None
    ) -> list[BadRecordError | None]:
        """Count and learn, but neither tag nor fit. Returns each refusal, or None."""
        return [
            verdict if isinstance(verdict, BadRecordError) else None
            for batch in self._analysed(articles, delivery, None, untimed)
            for verdict in self.counter.count(
                batch._replace(recounting=bool(delivery)), learn=learn
            )[0]
        ]

    def guess(self, articles: Sequence[Article]) -> list[Category | None]:
        return self.previewer.guess(articles)

    def warm_up(self) -> None:
        """For a worker: load the code, fit and sums that a first batch would wait for."""
        self.tagger.word_lists.announce(self.store)
        self.store.cache_class_sums()
        compile_all()
        self.previewer.together(self.analyze([_ANY_ARTICLE]))

    def refit(self) -> FitHeader:
        return refit(self.settings, self.store, self.analyzer)

    def refit_if_outgrown(self) -> None:
        if self.settings.no_fit:
            return
        basis = Basis.of(self.store.summary(), self.counter.mender.mends.latest_ms)
        if is_outgrown(self.tagger.fit_header, basis):
            self.refit()
            self.tagger.refresh()

    def _enrich(self, batch: AnalysedBatch, stage: StageTimer, fit_ahead: bool) -> list[Result]:
        analysis, tagger = batch.analysis, self.tagger
        with stage("count"):
            if batch.delivery:
                tagger.word_lists.announce(self.store)
            tagger.check_labels()
            try_guessing = self.recent_accuracy.try_guessing if batch.delivery else None
            verdicts, totals = self.counter.count(batch, before_learning=try_guessing)
        with stage("keywords"):
            keywords = tagger.keywords(analysis, totals)
        unlabelled = any(isinstance(one, Accepted) and not one.label for one in verdicts)
        wants_fit = fit_ahead or unlabelled or any(one.keywords for one in batch.articles)
        # After the keywords, which an article's own `gold_keywords` must never shape.
        if wants_fit and not batch.delivery:
            self.refit_if_outgrown()
        with stage("classify"):
            nothing: list[Category | None] = [None] * len(verdicts)
            guesses = tagger.categories(analysis, lambda: keywords) if unlabelled else nothing
        return assemble(verdicts, analysis.fingerprints, keywords, guesses, totals.articles)

    def _analysed(
        self,
        articles: Sequence[Article],
        delivery: Delivery | None,
        first: AnalysedBatch | None,
        stage: StageTimer,
    ) -> Iterator[AnalysedBatch]:
        """At least one batch, since an empty one too checks the store."""
        start = 0
        while True:
            batch, first = first or self.analyze(articles[start:], stage), None
            stop = start + len(batch.articles)
            yield batch._replace(delivery=delivery and delivery.part(start, stop))
            if (start := stop) == len(articles):
                return

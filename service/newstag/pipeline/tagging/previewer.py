"""Tags articles as if they had been counted, and writes nothing."""

from collections.abc import Sequence

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.article import Article
from newstag.datatypes.counts import TermTotals
from newstag.datatypes.keywords import Keywords
from newstag.enrichment import Category
from newstag.pipeline.batch import Accepted, AnalysedBatch, Verdict
from newstag.pipeline.counting.plan import Plan
from newstag.pipeline.reposts.verdicts import preview_reposts
from newstag.pipeline.tagging.results import Result, assemble
from newstag.pipeline.tagging.tagger import Tagger
from newstag.settings import TaggingSettings
from newstag.store import StoreReader
from newstag.text import ReloadingAnalyzer


class Previewer:
    """For one thread. It follows new labels, fits and word lists."""

    def __init__(
        self, settings: TaggingSettings, store: StoreReader, analyzer: ReloadingAnalyzer
    ) -> None:
        self.settings = settings
        self.analyzer = analyzer
        self.tagger = Tagger(settings, store, analyzer)
        self._store = store

    def plan(self, batch: AnalysedBatch, *, alone: bool = False) -> Plan:
        self.tagger.check_labels()
        return Plan(self.settings, self._store, batch, self.tagger.follow, alone=alone)

    def together(self, batch: AnalysedBatch) -> list[Result]:
        """As if the whole batch had been counted."""
        plan = self.plan(batch)
        verdicts = preview_reposts(self._store, batch, plan.verdicts, plan.summary.repost_seconds)
        analysis, totals = batch.analysis, plan.totals_after()
        return self._assemble(analysis, verdicts, self.tagger.keywords(analysis, totals), totals)

    def each_alone(self, articles: Sequence[Article]) -> list[Result]:
        """As if each article alone had been counted: none changes the result of another."""
        analysis = self.analyzer.analyze(articles)
        plan = self.plan(batch := AnalysedBatch(articles, analysis), alone=True)
        window = plan.summary.repost_seconds
        verdicts = preview_reposts(self._store, batch, plan.verdicts, window, alone=True)
        results: dict[int, Result] = {}
        is_new = [isinstance(one, Accepted) and not one.duplicate for one in verdicts]
        for new in set(is_new):
            rows = [row for row, own in enumerate(is_new) if own == new]
            counts = (part := analysis.take(rows)).counts
            stored = self._store.totals(counts.terms)
            totals = TermTotals(
                stored.articles + new,
                stored.df[counts.columns] + new,
                stored.cf[counts.columns] + new * counts.values,
            )
            keywords = self.tagger.keywords(part.apart(), totals)
            tagged = self._assemble(part, [verdicts[row] for row in rows], keywords, totals)
            results.update(zip(rows, tagged, strict=True))
        return [results[row] for row in range(len(articles))]

    def guess(self, articles: Sequence[Article]) -> list[Category | None]:
        """The model's own guesses, whatever labels are given or stored."""
        analysis = self.analyzer.analyze(articles)
        bare, tagger = AnalysedBatch([Article("", "")] * len(articles), analysis), self.tagger
        tagger.check_labels()
        tagger.refresh()
        return tagger.categories(
            analysis, lambda: tagger.keywords(analysis, self.plan(bare).totals_after())
        )

    def _assemble(
        self, analysis: Analysis, verdicts: list[Verdict], keywords: Keywords, totals: TermTotals
    ) -> list[Result]:
        guesses = self.tagger.categories(analysis, lambda: keywords)
        return assemble(verdicts, analysis.fingerprints, keywords, guesses, totals.articles)

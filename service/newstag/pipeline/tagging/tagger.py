"""The formulas, applied to the counts and the fit of the moment."""

import logging
from collections.abc import Callable, Collection, Mapping
from functools import cache

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.counts import TermTotals
from newstag.datatypes.keywords import Keywords
from newstag.datatypes.tables import Blobs, Keys, Table
from newstag.enrichment import Category
from newstag.model.categories import CategoryModel, Guesses, Judgement
from newstag.model.categories.choice import choose_categories
from newstag.model.channels import Channels
from newstag.model.channels.catalogue import uses_seed_words
from newstag.model.tags import Ranking, TagModel, rank_keywords
from newstag.pipeline.fitting.stored import HEADER, FitHeader, read_fit
from newstag.pipeline.learning.gate import LabelGate
from newstag.pipeline.learning.mends import DIGEST, Mends
from newstag.pipeline.tagging.word_lists import WORD_LISTS, WordListCheck
from newstag.settings import TaggingSettings
from newstag.store import StoreReader
from newstag.text import ReloadingAnalyzer

POLLED: Keys = {Table.FIT: [HEADER], Table.MENDS: [DIGEST], Table.BOOKMARKS: [WORD_LISTS]}

_log = logging.getLogger(__name__)


class Tagger:
    """It has only a StoreReader. Class sums are read at each use; `refresh` reads the rest."""

    def __init__(
        self, settings: TaggingSettings, store: StoreReader, analyzer: ReloadingAnalyzer
    ) -> None:
        self.model = CategoryModel(settings)
        self.tags: TagModel | None = None
        self.channels = Channels(settings)
        self.word_lists = WordListCheck(analyzer)
        self.fit_header: FitHeader | None = None
        self._settings = settings
        self._store = store
        self._analyzer = analyzer
        self._fit_read_at = (b"", b"")  # the fit's header, and the digest of the mends
        self._mends = Mends()
        self._may_use_seeds = uses_seed_words(settings)
        self._has_told_of_labels = False
        self._has_unchecked_labels = bool(settings.labels)

    def refresh(self) -> None:
        self.follow(self._store.read(POLLED))

    def follow(self, blobs: Blobs) -> Mends:
        """Refresh from the POLLED blobs, which the caller has just read along with others."""
        self.word_lists.compare(blobs[Table.BOOKMARKS][WORD_LISTS])
        mends = self._mends_with(blobs[Table.MENDS][DIGEST])
        if (blobs[Table.FIT][HEADER], mends.digest) != self._fit_read_at:
            header_blob, self.fit_header, fit = read_fit(self._store)
            self._fit_read_at = header_blob, mends.digest
            self.tags = TagModel(fit["tags"], self._analyzer) if fit["tags"] else None
            # Since a fit was made, one of its labels may have come to mean another class.
            fitted_ms = self.fit_header.basis.mended_ms if self.fit_header else 0
            is_current = fitted_ms >= mends.latest_of_labels_ms
            self.model.use_fit(fit["categories"] if is_current else {})
            self.channels.use_fit(fit["channels"] if is_current else {})
        return mends

    def check_labels(self) -> None:
        """Warns once of names in --labels that nothing describes."""
        if self._has_unchecked_labels:
            for warning in self.channels.warnings(self._store.summary().labels):
                _log.warning("%s", warning)
            self._has_unchecked_labels = False

    def needs_traffic(self, taught: Mapping[str, int]) -> bool:
        """Whether the fit has a use for unlabelled articles, given editors' of each label."""
        allowed = LabelGate(self._settings.labels, mends=self._mends).allowed
        self._choose_channels(allowed, [label for label in allowed if taught.get(label)])
        return self.channels.are_in_use(taught)

    def rank(self, analysis: Analysis, totals: TermTotals) -> Ranking:
        """The totals must include the articles."""
        return rank_keywords(analysis, totals.at_least_once(), self._settings, self.tags)

    def keywords(self, analysis: Analysis, totals: TermTotals) -> Keywords:
        return self.rank(analysis, totals).keywords

    def judge(
        self, analysis: Analysis, keywords: Callable[[], Keywords]
    ) -> tuple[Guesses, Judgement]:
        """The guesses, and what editors' labels had to say towards them."""
        allowed = LabelGate(self._settings.labels, mends=self._mends).allowed
        judgement = self.model.judge(analysis, cache(keywords), self._store.class_sums, allowed)
        self._choose_channels(allowed, judgement.guesses.labels)
        guesses = self.channels.blend(analysis, judgement.guesses)
        is_learning = guesses.taught and not judgement.guesses.labels and self._may_use_seeds
        if is_learning and not (allowed or self._has_told_of_labels):
            self._has_told_of_labels = True
            _log.warning(
                "now that labels are taught, only those are guessed: to keep other built-in "
                "channels, name all that you want in --labels"
            )
        return guesses.without(guesses.seeded & self._mends.rules.keys()), judgement

    def choose(self, guesses: Guesses) -> list[Category | None]:
        return choose_categories(guesses, self._settings.min_confidence)

    def categories(
        self, analysis: Analysis, keywords: Callable[[], Keywords]
    ) -> list[Category | None]:
        return self.choose(self.judge(analysis, keywords)[0])

    def _choose_channels(self, allowed: set[str], guessable: Collection[str]) -> None:
        renamed = {label for label in allowed if self._mends.name_of(label) not in (label, None)}
        self.channels.choose(allowed - renamed | {*guessable} if allowed else ())

    def _mends_with(self, digest: bytes) -> Mends:
        """The stored mends, read again only if they no longer have this digest."""
        if digest != self._mends.digest:
            self._mends = Mends.read(self._store)
        return self._mends

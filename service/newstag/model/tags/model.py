"""Rescores a shortlist by what editors have taught, and adds their own tags to it."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from typing_extensions import TypedDict

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.keywords import Shortlist
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.model.material import Arrays
from newstag.model.tags.candidates import Candidates, are_cut_names
from newstag.model.tags.features import describe, of_habits, untaught_log_odds
from newstag.model.tags.folds import FOLDS
from newstag.model.tags.regression import chance, predict
from newstag.model.tags.search import Found, TagSearch
from newstag.model.tags.stored import StoredTags
from newstag.text import ReloadingAnalyzer
from newstag.text.arrays.spans import hash_words

LEAST_ADDED_SCORE = 0.05  # a tag off the shortlist never fills a list up
# A tag that the text does not spell out misleads more if it is wrong, so it needs a high score,
# and some of the articles most like this one must have it.
LEAST_PIECED_SCORE, LEAST_PIECED_VOTES = 0.4, 0.1


class TermRecord(TypedDict):
    """What editors did with a term in the examples."""

    chosen: int  # examples that have it as a tag, in their text or not
    passed: int  # examples that had it among their candidates, but not as a tag


class TagModel:
    """An article that the fit has learned is tagged by what the other folds teach."""

    def __init__(self, arrays: Arrays, analyzer: ReloadingAnalyzer) -> None:
        self._stored = stored = StoredTags.of(arrays)
        self._analyzer = analyzer
        self.examples = len(stored.folds)
        self.cut = stored.cut

    def rescore(
        self, analysis: Analysis, weights: Floats, shortlist: Shortlist
    ) -> tuple[Analysis, Shortlist]:
        """`weights` are those of all the entries.

        The text of the analysis comes back with the tags behind it that were put together.
        """
        if analysis.news is None or not analysis.fingerprints:
            return analysis, shortlist
        candidates, of_text, found = describe(analysis, shortlist, self._search)
        folds = np.array(list(map(self._fold_of, analysis.fingerprints)))[candidates.rows]
        records = self._stored.habits.records(
            candidates.rows, candidates.hashes, candidates.shares, 1 << folds
        )
        features = np.concatenate([of_text, of_habits(candidates, records)])
        changes = predict(self._stored.coefficients, folds, features)
        scores = chance(untaught_log_odds(candidates) + changes)
        np.minimum(scores, candidates.scores, out=scores, where=are_cut_names(analysis, candidates))

        is_listed = candidates.scores > 0
        votes = records.share_of_close(records.close_votes)
        is_sure = (scores >= LEAST_PIECED_SCORE) & (votes >= LEAST_PIECED_VOTES)
        is_added = ~is_listed & (records.chosen > 0) & (scores >= LEAST_ADDED_SCORE)
        is_added &= (candidates.pieced < 0) | is_sure
        is_added[is_added] = self._are_allowed(candidates.tags[is_added])
        kept = candidates._replace(scores=scores).take(is_listed | is_added)
        return self._shortlist(analysis, weights, kept, found)

    def records(self, fingerprint: bytes, terms: list[str]) -> list[TermRecord]:
        """As far as they count for this article."""
        rows, shares = np.zeros(len(terms), dtype=np.int64), np.zeros(len(terms))
        hidden = np.full_like(rows, 1 << self._fold_of(fingerprint))
        records = self._stored.habits.records(rows, hash_words(terms), shares, hidden)
        counts = zip(records.chosen, records.passed, strict=True)
        return [{"chosen": int(chosen), "passed": int(passed)} for chosen, passed in counts]

    @cached_property
    def _search(self) -> TagSearch:
        return TagSearch(self._stored.tags)

    def _fold_of(self, fingerprint: bytes) -> int:
        return self._stored.folds.get(fingerprint, FOLDS)

    def _are_allowed(self, tags: Ints) -> Bools:
        """The user's lists of the moment have the last word: a tag may be an alias by now."""
        analyzer, (distinct, places) = self._analyzer, np.unique(tags, return_inverse=True)
        terms = map(self._stored.tags.__getitem__, distinct.tolist())
        allowed = [analyzer.fold(one) == one and not analyzer.is_stopword(one) for one in terms]
        return np.array(allowed, dtype=np.bool_)[places]

    def _shortlist(
        self, analysis: Analysis, weights: Floats, candidates: Candidates, found: Found
    ) -> tuple[Analysis, Shortlist]:
        counts, tags, entries = analysis.counts, self._stored.tags, candidates.entries
        starts = analysis.article_starts[candidates.rows] + candidates.places
        is_pieced = candidates.pieced >= 0
        lengths = candidates.lengths[is_pieced]
        starts[is_pieced] = len(analysis.text) + np.cumsum(lengths) - lengths
        text = analysis.text + _spell(analysis, found, candidates.pieced[is_pieced])
        columns = np.append(counts.columns, -1)[entries].tolist()
        return replace(analysis, text=text), Shortlist(
            starts=np.searchsorted(candidates.rows, np.arange(len(counts) + 1)),
            entries=entries,
            weights=np.append(weights, 0)[entries],
            scores=candidates.scores,
            terms=[
                tags[tag] if column < 0 else counts.terms[column]
                for column, tag in zip(columns, candidates.tags.tolist(), strict=True)
            ],
            text_starts=starts,
            text_ends=starts + candidates.lengths,
        )


def _spell(analysis: Analysis, found: Found, chosen: Ints) -> str:
    """These tags one after another, each piece as its article writes it."""
    starts = analysis.article_starts[found.rows[chosen], None] + found.places[chosen]
    spans = zip(starts.flat, (starts + found.lengths[chosen]).flat, strict=True)
    return "".join(analysis.text[start:end] for start, end in spans)

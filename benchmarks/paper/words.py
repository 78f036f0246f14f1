"""Segments a corpus once, for the service's analysis and for what the baselines need besides."""

from collections.abc import Collection, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.article import Article
from newstag.datatypes.matrix import Bools, Floats, Ints, TermMatrix
from newstag.text import analyzer
from newstag.text.analyzer import Occurrences
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.paper import PaperProfile


class Words(NamedTuple):
    """An analysis, and for each of its entries where the term stands in its article."""

    analysis: Analysis
    in_first_paragraph: Bools
    in_last_paragraph: Bools
    span: Floats  # from its first occurrence to its last, as a share of the article's words
    neighbours: Ints  # distinct words directly before or after it


class Corpus(NamedTuple):
    without_stopwords: Words
    with_stopwords: Words


def analyse(articles: Sequence[Article], stopwords: Collection[str]) -> Corpus:
    segmented: dict[str, Occurrences] = {}
    profiles = _Recorder(set(stopwords), segmented), _Recorder(set(), segmented)
    # On one thread, since the recorders need the articles in order.
    return Corpus(*(_describe(analyzer.Analyzer(one).analyze(articles), one) for one in profiles))


class _Recorder(PaperProfile):
    """The `paper` profile. It keeps the words in order, and shares the slow segmenting."""

    def __init__(self, stopwords: set[str], segmented: dict[str, Occurrences]) -> None:
        super().__init__(entries=[], stopwords=[])
        self._dropped = stopwords
        self._segmented = segmented
        self.words: list[str] = []
        self.lengths: list[int] = []  # per article
        self.in_first: list[Bools] = []
        self.in_last: list[Bools] = []

    def find(self, joined: JoinedArticles) -> Occurrences:
        if joined.text not in self._segmented:
            self._segmented[joined.text] = super().find(joined)
        found = self._segmented[joined.text]
        places = zip(found.starts.tolist(), found.ends.tolist(), strict=True)
        words = [joined.text[start:end] for start, end in places]
        kept = np.array([word not in self._dropped for word in words], dtype=np.bool_)
        found = Occurrences(*(part[kept] for part in found))
        self.words += compress(words, kept)
        self.lengths += np.bincount(found.rows, minlength=len(joined.starts)).tolist()
        self.in_first.append(found.starts < joined.lead_ends[found.rows])
        self.in_last.append(found.starts >= joined.tail_starts[found.rows])
        return found


def _describe(analysis: Analysis, recorded: _Recorder) -> Words:
    counts = analysis.counts
    size = len(counts.values)
    rows = np.repeat(np.arange(len(counts)), recorded.lengths)
    entries = _entries(counts, rows, recorded.words)

    first, last = np.full(size, len(entries)), np.zeros(size, dtype=np.int64)
    np.minimum.at(first, entries, np.arange(len(entries)))
    np.maximum.at(last, entries, np.arange(len(entries)))

    adjacent = rows[:-1] == rows[1:]
    left, right = entries[:-1][adjacent], entries[1:][adjacent]
    pairs = np.unique(np.concatenate([left * size + right, right * size + left]))
    return Words(
        analysis,
        in_first_paragraph=np.bincount(entries, np.concatenate(recorded.in_first)) > 0,
        in_last_paragraph=np.bincount(entries, np.concatenate(recorded.in_last)) > 0,
        span=(last - first + 1) / np.array(recorded.lengths)[counts.rows],
        neighbours=np.bincount(pairs // size, minlength=size),
    )


def _entries(counts: TermMatrix, rows: Ints, words: list[str]) -> Ints:
    """The entry that each word was counted in."""
    columns = {term: column for column, term in enumerate(counts.terms)}
    wanted = rows * len(columns) + np.fromiter(map(columns.__getitem__, words), np.int64)
    keys = counts.rows * len(columns) + counts.columns
    order = np.argsort(keys)
    return order[np.searchsorted(keys[order], wanted)]

"""The terms that editors might choose: the shortlist, and their own tags wherever they occur."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.forms import Form
from newstag.datatypes.keywords import Shortlist
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.model.tags.search import MOST_FOUND, Found, TagSearch
from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import Hashes, Table, hash_set

LEADING = 30  # the heaviest terms of an article stand for its subject
SHARE_POWER = 0.3  # on their weights, or one name in the title would speak for them all
_LONGEST_NAME = 4  # characters; a part of a longer one, such as 特朗普, is the same person


class Candidates(NamedTuple):
    """One for each article and term, in the articles' order."""

    rows: Ints
    hashes: Hashes
    tags: Ints  # -1 for a term that is no tag
    entries: Ints  # -1 for a tag that the analysis has no term for
    pieced: Ints  # for a tag that the text has only in pieces, its place among those found; or -1
    places: Ints  # of the first occurrence, or of the latest piece, from the start of the article
    lengths: Ints
    scores: Floats  # untaught; 0 for a tag that is not on the shortlist
    ranks: Ints  # by that score, from 0 up to LEADING
    shares: Floats  # of the article's subject, among its leading terms

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: Bools | Ints) -> Self:
        return type(self)._make(column[chosen] for column in self)


def find_candidates(
    analysis: Analysis, shortlist: Shortlist, search: TagSearch, found: Found
) -> Candidates:
    terms = _of_terms(analysis, shortlist, search)
    is_term = hash_set(_keys(terms.rows, terms.tags)).get(_keys(found.rows, found.tags))
    both = Candidates.joined([terms, _of_tags(search, found).take(~is_term)])
    listed = both.scores > 0
    order = np.lexsort((both.lengths, both.places, listed, both.rows))
    return both.take(order[listed[order] | (_ranks_within(both.rows[order]) < MOST_FOUND)])


def are_cut_names(analysis: Analysis, candidates: Candidates) -> Bools:
    """Which stand only inside a likelier name, and so mean somebody else: 王菲 in 王菲菲."""
    assert analysis.news is not None
    entries, lengths, scores = candidates.entries, candidates.lengths, candidates.scores
    n = np.append(analysis.counts.values, 0)[entries]
    is_person = np.append(analysis.news.forms == Form.PERSON.value, False)[entries]
    starts = analysis.article_starts[candidates.rows] + candidates.places
    (listed,) = scores.nonzero()
    spans = Table(_keys(starts[listed], lengths[listed]), listed, missing=-1)
    (short,) = (lengths < _LONGEST_NAME).nonzero()
    is_cut = np.zeros(len(entries), dtype=np.bool_)
    for before, after in ((0, 1), (1, 0), (0, 2), (2, 0)):
        wholes = spans.get(_keys(starts[short] - before, lengths[short] + before + after))
        parts, wholes = short[wholes >= 0], wholes[wholes >= 0]
        is_name = (is_person[parts] | is_person[wholes]) & (lengths[wholes] <= _LONGEST_NAME)
        is_cut[parts] |= is_name & (scores[wholes] > scores[parts]) & (n[wholes] >= n[parts])
    return is_cut


def _of_terms(analysis: Analysis, shortlist: Shortlist, search: TagSearch) -> Candidates:
    counts = analysis.counts
    term_hashes = hash_words(counts.terms)
    tags = search.numbers(term_hashes).take(counts.columns)
    scores, weights = np.zeros((2, len(tags)))
    scores[shortlist.entries], weights[shortlist.entries] = shortlist.scores, shortlist.weights
    (entries,) = ((scores > 0) | (tags >= 0)).nonzero()
    rows, hashes, scores = (
        counts.rows[entries],
        term_hashes[counts.columns[entries]],
        scores[entries],
    )
    ranks = np.empty_like(rows)
    ranks[np.lexsort((hashes, -scores, rows))] = _ranks_within(rows)
    ranks = np.where(scores > 0, ranks.clip(max=LEADING), LEADING)
    leading = weights[entries] ** SHARE_POWER * (ranks < LEADING)
    return Candidates(
        *(rows, hashes, tags[entries], entries),
        pieced=np.full_like(rows, -1),
        places=analysis.starts[entries] - analysis.article_starts[rows],
        lengths=analysis.ends[entries] - analysis.starts[entries],
        scores=scores,
        ranks=ranks,
        shares=leading / np.bincount(rows, leading).clip(min=1e-300)[rows],
    )


def _of_tags(search: TagSearch, found: Found) -> Candidates:
    rows, tags, zeros = found.rows, found.tags, np.zeros(len(found.rows))
    return Candidates(
        *(rows, search.hashes[tags], tags),
        entries=np.full_like(rows, -1),
        pieced=np.where(found.lengths[:, 1] > 0, np.arange(len(rows)), -1),
        places=found.places.max(axis=1),
        lengths=found.lengths.sum(axis=1),
        scores=zeros,
        ranks=np.full_like(rows, LEADING),
        shares=zeros,
    )


def _keys(high: Ints, low: Ints) -> Hashes:
    return (high << 32 | low).view(np.uint64)


def _ranks_within(groups: Ints) -> Ints:
    """Each one's place in its group. The groups are sorted."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)

"""What the ranker is told about each candidate."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.forms import Form
from newstag.datatypes.keywords import Shortlist
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.model.tags.candidates import Candidates, find_candidates
from newstag.model.tags.habits import Records
from newstag.model.tags.search import Found, TagSearch
from newstag.model.tags.texts import Texts

_LEAST_SCORE = 0.0025  # also stands in for that of a tag that is not on the shortlist

Features = NDArray[np.float32]  # a row for each feature, and a column for each candidate
_Named = dict[str, NDArray[Any]]


class Described(NamedTuple):
    candidates: Candidates
    features: Features  # those that need no example
    found: Found


def describe(analysis: Analysis, shortlist: Shortlist, search: TagSearch) -> Described:
    texts = Texts.openings(analysis)
    found = search.find(texts)
    candidates = find_candidates(analysis, shortlist, search, found)
    titles = texts.first_lines()[candidates.rows]
    in_title = candidates.places < titles
    features = _of_rank(candidates, in_title) | _of_term(analysis, candidates, in_title)
    features |= _of_use(analysis, candidates, titles)
    return Described(candidates, _table(features), found)


def untaught_log_odds(candidates: Candidates) -> Floats:
    scores = candidates.scores.clip(_LEAST_SCORE, 1 - _LEAST_SCORE)
    log_odds: Floats = np.log(scores / (1 - scores))
    return log_odds


def of_habits(candidates: Candidates, records: Records) -> Features:
    is_tag, votes = records.chosen > 0, 3 * np.sqrt(records.votes)
    features: _Named = {
        "a tag": is_tag,
        "a tag, untaught": is_tag * (untaught_log_odds(candidates) + 3) / 2,
        "chosen": _enough(records.chosen),
        "taken, against the scores": np.log((records.taken + 0.5) / (records.expected + 0.5)),
        "taken": _enough(records.taken),
        "passed over": _enough(records.passed),
        "taken, against passed over": np.log((records.taken + 1) / (records.passed + 1)),
        "votes": votes,
        "votes, in pieces": votes * (candidates.pieced >= 0),
        "close votes": 3 * np.sqrt(records.share_of_close(records.close_votes)),
        "close passes": 3 * np.sqrt(records.share_of_close(records.close_passes)),
        "no tag, on a known story": ~is_tag * records.share_of_close(records.close_examples),
    }
    return _table(features)


def _of_rank(candidates: Candidates, in_title: Bools) -> _Named:
    rows, untaught = candidates.rows, untaught_log_odds(candidates)
    leading = candidates.scores * (candidates.shares > 0)
    return {
        "constant": np.ones(len(rows)),
        "untaught": untaught + 3,
        "untaught, if high": (untaught + 2).clip(min=0),
        "share": candidates.shares,
        "rank": np.log1p(candidates.ranks) - 2,
        "first": candidates.ranks == 0,
        "rivals": np.log(np.bincount(rows, leading)[rows] - leading + 0.3),
        "rivals in the title": in_title * np.log(np.bincount(rows, leading * in_title)[rows] + 0.3),
        "off the shortlist": candidates.scores == 0,
    }


def _of_term(analysis: Analysis, candidates: Candidates, in_title: Bools) -> _Named:
    news, entries, length = analysis.news, candidates.entries, candidates.lengths
    assert news is not None
    forms, n = _at(news.forms, entries), _at(analysis.counts.values, entries).clip(min=1)
    contexts = _at(news.contexts, entries)
    return {
        "no term": entries < 0,
        "in pieces": candidates.pieced >= 0,
        "in names": _at(news.in_names, entries) / n,
        "contexts": np.log1p(contexts),
        "contexts, for its occurrences": contexts / n,
        "rare": (entries >= 0) * (_at(news.background_idf, entries) - 9) / 3,
        "length": np.log(length / 3),
        "two characters": length == 2,
        "three characters": length == 3,
        "a person in the title": in_title & (forms == Form.PERSON.value),
        **{form.name: forms == form.value for form in Form},
    }


def _of_use(analysis: Analysis, candidates: Candidates, titles: Ints) -> _Named:
    """`titles` has the length of each candidate's title."""
    rows, places, entries = candidates.rows, candidates.places, candidates.entries
    n = _at(analysis.counts.values, entries)
    in_title, often = places < titles, np.log1p(n)
    sizes = analysis.article_ends - analysis.article_starts
    most = np.ones_like(sizes)
    np.maximum.at(most, rows, n * (candidates.shares > 0))
    return {
        "once": n == 1,
        "often": often,
        "very often": often**2 / 4,
        "often, for its article": (n / most[rows]).clip(max=1),
        "starts the title": places == 0,
        "in the title": in_title,
        "in the title, often": in_title * often,
        "late in the title": in_title * places / titles.clip(min=1),
        "late in the body": np.log1p((places - titles).clip(min=0) / 50),
        "length of the article": np.log(sizes[rows] / 1000),
    }


def _enough(examples: Floats) -> Floats:
    """It levels off, because the ranker learns on fewer examples than it then looks at."""
    return 3 * examples / (examples + 3)


def _at(column: NDArray[Any], entries: Ints) -> NDArray[Any]:
    """0 for the entry -1."""
    values = np.zeros(len(entries), dtype=column.dtype)
    values[entries >= 0] = column[entries[entries >= 0]]
    return values


def _table(features: _Named) -> Features:
    return np.array(list(features.values()), dtype=np.float32)

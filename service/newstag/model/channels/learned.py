"""What the traffic adds to the seed words: Naive Bayes on all terms, against their average.

    p      a term's share of a channel's features, drawn towards b while it has few articles
    b      the mean of p over the channels
    score  Σ x · ln((p + s) / (b + s))        x is the article's feature, and s smooths

A channel that the traffic lacks has p = b, and a score of 0: it is neither helped nor harmed.
"""

import numpy as np
from scipy.sparse import csr_array

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.matrix import Floats, TermMatrix
from newstag.model.categories.features import UNIT, emphasised, unit_length
from newstag.model.material import Arrays
from newstag.text.arrays.characters import SEPARATOR, decode, encode, fold_codes, tables
from newstag.text.arrays.spans import hash_words
from newstag.text.arrays.table import Table

OPENING, CHARACTER = 40, 0.12  # the first characters are terms too, each with this x
FEW_ARTICLES = 2  # of a channel
SMALL_SAMPLE = 20  # a fit to so many articles is half trusted
SMOOTHING, RELATIVE_SMOOTHING = 3e-5, 0.3  # s = SMOOTHING + RELATIVE_SMOOTHING · b
STRENGTH = 1.6  # beside the seeds

_TINY = 1e-30


def features(analysis: Analysis) -> list[TermMatrix]:
    """The terms, and the opening's characters: a headline has few terms that were met before."""
    openings = (f"{title[:OPENING]}{body[:OPENING]}"[:OPENING] for title, body in analysis.cleaned)
    codes = fold_codes(encode("".join(opening.ljust(OPENING) for opening in openings)))
    (places,) = (tables().classes.take(codes) != SEPARATOR).nonzero()
    characters, columns = np.unique(codes.take(places), return_inverse=True)
    starts = np.searchsorted(places, np.arange(0, len(codes) + 1, OPENING))
    values = np.full(len(places), round(CHARACTER * UNIT))
    opening = TermMatrix(list(decode(characters)), starts, columns, values)
    return [unit_length(emphasised(analysis)), opening]


def learn(terms: list[str], sums: Floats, articles: Floats) -> Arrays:
    """`sums` are terms by channels, and `articles` the weight of each channel's articles."""
    belief = articles / (articles + FEW_ARTICLES)
    shares = sums / (sums.sum(axis=0) + _TINY)
    average = (shares @ belief / belief.sum())[:, None]
    shares = belief * shares + (1 - belief) * average
    smoothing = SMOOTHING + RELATIVE_SMOOTHING * average
    # One feed alone shows nothing about what sets channels apart.
    variety = 1 - np.square(articles / articles.sum()).sum()
    return {
        "terms": np.frombuffer("\n".join(terms).encode(), dtype=np.uint8),
        "log_ratios": np.log((shares + smoothing) / (average + smoothing)).astype(np.float16),
        "belief": belief,
        "trust": np.array(variety * articles.sum() / (articles.sum() + SMALL_SAMPLE)),
    }


class Learned:
    """The arrays of `fit_channels`, if any, for channels that may not be the fitter's."""

    def __init__(self, arrays: Arrays, channels: dict[str, int]) -> None:
        self.trust = float(arrays.get("trust", 0))  # from 0 to 1, as are the next two
        self.worth = float(arrays.get("worth", 1))  # of an editors' example, in full articles
        self.belief = np.zeros(len(channels))  # in each channel's terms
        self.filed: dict[str, Floats] = {}  # by label: its examples that looked like each channel
        self._rows: Table[np.int64] | None = None
        if not arrays:
            return
        is_same = np.equal.outer(arrays["channels"], list(channels)).astype(np.float32)
        self.belief = arrays["belief"] @ is_same
        self.filed = dict(zip(arrays["labels"].tolist(), arrays["filed"] @ is_same, strict=True))
        terms = arrays["terms"].tobytes().decode().split("\n")
        self._rows = Table(hash_words(terms), np.arange(1, len(terms) + 1), missing=0)
        self._table = np.pad(arrays["log_ratios"], ((1, 0), (0, 0))).astype(np.float32) @ is_same

    def scores(self, analysis: Analysis) -> Floats:
        """Articles by channels: what to add to the logarithm of the seeds' odds."""
        scores = np.zeros((len(analysis.cleaned), len(self.belief)))
        if self._rows is None:
            return scores
        for part in features(analysis):
            rows = self._rows.get(hash_words(part.terms))
            entries = (part.values.astype(np.float32), rows.take(part.columns), part.starts)
            scores += csr_array(entries, (len(part), len(self._table))) @ self._table
        return scores * (STRENGTH * self.trust / UNIT)

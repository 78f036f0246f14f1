"""TF-IDF-MP: weight = tf · idf · M · P. The `news` profile multiplies by five more factors."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from newstag.datatypes.analysis import Analysis, NewsDetails
from newstag.datatypes.counts import TermTotals
from newstag.datatypes.matrix import Floats, Ints
from newstag.model.keywords.news_factors import news_factors
from newstag.settings import TaggingSettings

BACKGROUND_ARTICLES = 1000  # jieba's IDF table counts as this many
IDF_FLOOR = 0.5
_ARTICLES_AT_ONCE = 200
_LARGEST_EXPONENT = 700  # e^710 overflows


@dataclass(frozen=True)
class Factors:
    """The parts of the weight, for each entry of the batch's counts."""

    n: Ints
    tf: Floats
    idf: Floats
    mean: Floats
    m: Floats
    p: Floats
    other: dict[str, Floats]  # the further factors of the `news` profile, by name

    @cached_property
    def weight(self) -> Floats:
        return math.prod(self.other.values(), start=self.tf * self.idf * self.m * self.p)


def weigh(analysis: Analysis, totals: TermTotals, settings: TaggingSettings) -> Factors:
    """Weigh each term of each article. The totals must already include the article."""
    counts, news = analysis.counts, analysis.news
    n = counts.values
    length = np.bincount(counts.rows, weights=n).take(counts.rows)
    df, cf = totals.df.take(counts.columns), totals.cf.take(counts.columns)

    tf = n / length
    idf = _idf(totals.articles, df, news)
    mean = cf / totals.articles
    m = 2 / (1 + np.exp(np.minimum(-(n - mean), _LARGEST_EXPONENT)))
    p = np.where(analysis.prominent, settings.position_weight, 1.0)
    other = news_factors(analysis, news, tf, df, cf) if news else {}
    return Factors(n, tf, idf, mean, m, p, other)


def weights_of(analysis: Analysis, totals: TermTotals, settings: TaggingSettings) -> Floats:
    """A few articles at a time: all the factors of a full batch would take 100 MB."""
    size = len(analysis.counts)
    if size <= _ARTICLES_AT_ONCE:
        return weigh(analysis, totals, settings).weight
    firsts = range(0, size, _ARTICLES_AT_ONCE)
    parts = (analysis.stretch(first, first + _ARTICLES_AT_ONCE) for first in firsts)
    return np.concatenate([weigh(part, totals, settings).weight for part in parts])


def _idf(articles: int, df: Ints, news: NewsDetails | None) -> Floats:
    if news is None:
        return np.log((articles + 1) / df)
    background_df = BACKGROUND_ARTICLES * np.exp(-news.background_idf)
    idf = np.log((articles + BACKGROUND_ARTICLES + 1) / (df + background_df))
    # Without a floor, the week's biggest story drops out of its own keywords.
    floored: Floats = np.maximum(idf, IDF_FLOOR * news.background_idf)
    return floored

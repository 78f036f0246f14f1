"""TF-IDF-MP, and the choice of keywords by it."""

from itertools import pairwise

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.counts import TermTotals
from newstag.datatypes.keywords import Keywords, Shortlist
from newstag.datatypes.matrix import Floats
from newstag.enrichment import Keyword
from newstag.model.keywords.choice import choose_keywords
from newstag.model.keywords.shortlist import shortlist
from newstag.model.keywords.weight import weights_of
from newstag.settings import TaggingSettings

_SHORTLIST = 6  # times `top_k`
_WEIGHT_DECIMALS = 6
_SCORE_DECIMALS = 4


def find_keywords(analysis: Analysis, totals: TermTotals, settings: TaggingSettings) -> Keywords:
    """Each article's keywords. The totals must already include the article."""
    candidates = shortlist_of(analysis, weights_of(analysis, totals, settings), settings)
    return choose_keywords(analysis, candidates, settings.top_k, settings.cut())


def shortlist_of(analysis: Analysis, weights: Floats, settings: TaggingSettings) -> Shortlist:
    """Each article's scored candidates, given the weights of all the entries."""
    if analysis.news is None:
        size = settings.top_k
    elif settings.cut():
        size = _SHORTLIST * max(settings.top_k, 5)
    else:
        size = len(weights)  # the list is filled, however many candidates repeat each other
    return shortlist(analysis, weights, size)


def published(keywords: Keywords) -> list[list[Keyword]]:
    """For each article, its keywords as they appear in the output."""
    weights = keywords.weights.round(_WEIGHT_DECIMALS).tolist()
    tags: list[Keyword] = [
        {"term": term, "key": key, "weight": weight}
        for term, key, weight in zip(keywords.spellings, keywords.keys, weights, strict=True)
    ]
    if keywords.scores is not None:
        for tag, score in zip(tags, keywords.scores.round(_SCORE_DECIMALS).tolist(), strict=True):
            tag["score"] = score
    return [tags[start:end] for start, end in pairwise(keywords.starts.tolist())]

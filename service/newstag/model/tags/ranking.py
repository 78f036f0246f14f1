"""From the counts to the keywords, with the editors' say between the shortlist and the choice."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.counts import TermTotals
from newstag.datatypes.keywords import Keywords, Shortlist
from newstag.model.keywords import shortlist_of
from newstag.model.keywords.choice import choose_keywords
from newstag.model.keywords.weight import weights_of
from newstag.model.tags.model import TagModel
from newstag.settings import TaggingSettings

LEAST_BEST_SCORE = 0.05


class Ranking(NamedTuple):
    """The steps, in their order."""

    untaught: Shortlist
    taught: Shortlist
    keywords: Keywords
    text: str  # that spells the taught shortlist


def rank_keywords(
    analysis: Analysis, totals: TermTotals, settings: TaggingSettings, tags: TagModel | None
) -> Ranking:
    """The totals must already include the articles."""
    weights = weights_of(analysis, totals, settings)
    untaught = shortlist_of(analysis, weights, settings)
    taught = untaught
    if tags:
        analysis, taught = tags.rescore(analysis, weights, untaught)
    final, cut = taught, settings.cut()
    if tags and settings.min_score is None:
        final, cut = _cut_but_the_best(taught, tags.cut), LEAST_BEST_SCORE
    keywords = choose_keywords(analysis, final, settings.top_k, cut)
    return Ranking(untaught, taught, keywords, analysis.text)


def _cut_but_the_best(shortlist: Shortlist, cut: float) -> Shortlist:
    """Where editors' tags are hard to foresee, all scores are low, yet an article needs one."""
    if (scores := shortlist.scores) is None:
        return shortlist
    sizes = np.diff(shortlist.starts)
    best = np.maximum.reduceat(scores, shortlist.starts[:-1][sizes > 0]).repeat(sizes[sizes > 0])
    return replace(shortlist, scores=scores * (scores >= best.clip(max=cut)))

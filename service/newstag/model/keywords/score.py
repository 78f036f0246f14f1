"""The chance that an editor would keep a term as a keyword.

    odds = 0.48 · (weight · √(L / rivals))^(2/3),  rivals = the article's weights + 0.05 + 8 / L

benchmarks/keywords.py shows how often editors chose the keywords of each score.
"""

import numpy as np

from newstag.datatypes.matrix import Floats, Ints, TermMatrix

ODDS, POWER = 0.48, 2 / 3
# Without some rivals for certain, the only word of a headline would be sure, whatever it is.
RIVALS_AT_LEAST, RIVALS_IF_SHORT = 0.05, 8


def score(counts: TermMatrix, weights: Floats, entries: Ints) -> Floats:
    """For each of the entries. Within an article, it rises with the weight."""
    (rows,) = np.diff(counts.starts).nonzero()
    firsts = counts.starts.take(rows)
    lengths = np.add.reduceat(counts.values, firsts)
    rivals = np.add.reduceat(weights, firsts) + RIVALS_AT_LEAST + RIVALS_IF_SHORT / lengths
    per_article = np.zeros(len(counts))
    per_article[rows] = np.sqrt(lengths / rivals)
    odds = ODDS * (per_article.take(counts.rows[entries]) * weights[entries]) ** POWER
    scores: Floats = odds / (1 + odds)
    return scores

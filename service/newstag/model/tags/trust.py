"""How far to follow the ranker and where to cut, by what it did for held-out examples."""

import numpy as np

from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.model.tags.regression import chance
from newstag.settings.keywords import UNTAUGHT_CUT

LOWEST_CUT, HIGHEST_CUT, _CUT_STEP = 0.1, 0.3, 0.025
_TRIAL_CUT = 0.2  # for the F1 that the cut is worked out from
_CUT_MARGIN = 0.05
_LEVELS = (0.25, 0.5, 0.75, 1.0)
# Standard errors by which each must improve. A better loss alone is not enough: where nothing
# foretells the tags, it is least with no keywords at all.
LOSS_MARGIN, F1_MARGIN = 2.0, 1.5


def choose_trust(
    examples: Ints, untaught: Floats, taught: Floats, chosen: Bools, tags: int
) -> float:
    """The share of the way from the untaught log-odds to the taught ones, from 0 to 1.

    The arrays are per candidate, and `tags` is how many the examples have in all.
    """
    best, best_gain = 0.0, 0.0
    before = chance(untaught) >= UNTAUGHT_CUT
    worth = 2 * chosen - _f1(before, chosen, tags)  # F1 rises with the keywords' sum of this
    for level in _LEVELS:
        log_odds = untaught + level * (taught - untaught)
        gains = np.bincount(examples, _loss(untaught, chosen) - _loss(log_odds, chosen))
        after = chance(log_odds) >= choose_cut(log_odds, chosen, tags)
        f1_gains = np.bincount(examples, worth * after - worth * before)
        is_sure = _is_sure(gains, LOSS_MARGIN) and _is_sure(f1_gains, F1_MARGIN)
        if is_sure and gains.mean() > best_gain:
            best, best_gain = level, gains.mean()
    return best


def choose_cut(log_odds: Floats, chosen: Bools, tags: int) -> float:
    """A keyword raises F1 if its chance is over half of that F1, and later news has a lower one."""
    cut = _f1(chance(log_odds) >= _TRIAL_CUT, chosen, tags) / 2 - _CUT_MARGIN
    return min(max(round(cut / _CUT_STEP) * _CUT_STEP, LOWEST_CUT), HIGHEST_CUT)


def _f1(kept: Bools, chosen: Bools, tags: int) -> float:
    return float(2 * chosen[kept].sum() / (kept.sum() + tags))


def _loss(log_odds: Floats, chosen: Bools) -> Floats:
    return np.logaddexp(0, np.where(chosen, -log_odds, log_odds))


def _is_sure(gains: Floats | Ints, standard_errors: float) -> bool:
    return bool(gains.mean() > standard_errors * gains.std() / np.sqrt(len(gains)))

"""A logistic regression that starts from the untaught scores, and leaves them only on evidence."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled
from newstag.datatypes.matrix import Bools, Floats, Ints

PENALTY = 6.0  # on the squares of the coefficients
_MOST_STEPS = 40
_LONGEST_STEP, _SHORTEST_STEP = 4.0, 0.01  # in the log-odds of any candidate


class Outcomes(NamedTuple):
    """Some examples' candidates, and whether editors chose them."""

    examples: Ints
    untaught: Floats  # log-odds
    features: NDArray[np.float32]  # a row for each feature
    chosen: Bools


def chance(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


@compiled
def predict(coefficients: Floats, folds: Ints, features: NDArray[np.float32]) -> Floats:
    """By each candidate's own row. A matrix product would round differently in each batch."""
    assert coefficients.shape[1] == len(features)  # new features need a new LAYOUT of the fit
    changes = np.zeros(len(folds))
    for feature in range(len(features)):
        for one in range(len(folds)):
            changes[one] += coefficients[folds[one], feature] * features[feature, one]
    return changes


def regress(outcomes: Outcomes, start: Floats | None = None) -> Floats:
    """Newton's method. The coefficients give what to add to the untaught log-odds."""
    _, untaught, features, chosen = outcomes
    coefficients = np.zeros(len(features)) if start is None else start.copy()
    log_odds = untaught + coefficients.astype(np.float32) @ features
    for _ in range(_MOST_STEPS):
        chances = chance(log_odds)
        slope = features @ (chosen - chances).astype(np.float32) - PENALTY * coefficients
        scaled = features * np.sqrt(chances * (1 - chances), dtype=np.float32)
        step = np.linalg.solve(scaled @ scaled.T + PENALTY * np.eye(len(features)), slope)
        moves = step.astype(np.float32) @ features
        longest = float(np.abs(moves).max(initial=0))
        share = _LONGEST_STEP / max(longest, _LONGEST_STEP)
        coefficients += share * step
        log_odds += share * moves
        if longest < _SHORTEST_STEP:
            break
    return coefficients

"""The two models that are learned from examples: an SVM, and Naive Bayes on characters."""

import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, hstack

from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.model.categories.correction.linear import scaled
from newstag.model.categories.correction.signs import Singles

_PURITY_POWER = 0.3
_LEAST_PURITY = 0.02
_SMOOTHING = 0.015
_WEIGHTS = 1_000_000  # the most that a model keeps, shared equally among the classes


class Learned(NamedTuple):
    """Weights are signs by classes: the terms' rows, then the characters'."""

    scales: list[Singles]  # for the terms and for the characters
    svm: csc_array
    intercepts: Floats
    bayes: csc_array

    def scores(self, values: list[csr_array]) -> tuple[Floats, Floats]:
        """Articles by classes, from each model."""
        vectors = _vectors(values, self.scales)
        return (vectors @ self.svm).toarray() + self.intercepts, (vectors @ self.bayes).toarray()


def learn(values: list[csr_array], rows: Ints, truth: Ints, rivals: Bools, cost: float) -> Learned:
    """Learn from some `rows` of the terms' and the characters' values. Each class must have one.

    `rivals` is examples by classes: which examples the SVM of a class learns from.
    `cost` is the SVM's C.
    """
    truth, rivals = truth[rows], rivals[rows]
    classes = rivals.shape[1]
    scales = [_scales(kind[rows], truth, classes) for kind in values]
    vectors = _vectors((kind[rows] for kind in values), scales)
    # Of two signs with the same weight, the commoner one matters more.
    use = np.sqrt(_examples_with(vectors))
    intercepts = np.zeros(classes)

    def separate() -> Iterator[Floats]:
        for c in range(classes):
            own = truth == c
            chosen = np.flatnonzero(own | rivals[:, c])
            balance = len(truth) / classes / own.sum()
            weights, intercepts[c] = _svm(vectors, chosen, own[chosen], balance, cost)
            yield weights

    svm = _strongest(separate(), use, classes)
    sums = _class_sums(vectors[:, len(scales[0]) :], truth, classes)
    no_terms = np.zeros(len(scales[0]))
    evidence = (np.append(no_terms, np.log1p(own.toarray() / _SMOOTHING)) for own in sums)
    return Learned(scales, svm, intercepts, _strongest(evidence, use, classes))


def _svm(
    vectors: csr_array, rows: Ints, own: Bools, balance: float, cost: float
) -> tuple[Floats, float]:
    """Weights and an intercept that tell one class from the rest."""
    # Only the fitting process pays for this import.
    from sklearn import config_context
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import LinearSVC

    chosen = vectors if len(rows) == vectors.shape[0] else vectors[rows]
    # The solver would convert them itself, and sort every row on the way.
    chosen = csr_array(
        (chosen.data.astype(np.float64), chosen.indices, chosen.indptr), chosen.shape
    )
    solver = LinearSVC(
        C=cost, class_weight={True: balance}, dual=True, tol=0.1, max_iter=50, random_state=0
    )
    with warnings.catch_warnings(), config_context(assume_finite=True):
        # The held-out examples judge the result, however far the solver got.
        warnings.simplefilter("ignore", ConvergenceWarning)
        solver.fit(chosen, own)
    return solver.coef_[0], solver.intercept_[0]


def _vectors(values: Iterable[csr_array], scales: list[Singles]) -> csr_array:
    return hstack(list(map(scaled, values, scales)), format="csr")


def _scales(values: csr_array, truth: Ints, classes: int) -> Singles:
    """Per sign: more for one that is rare, and for one that keeps to few classes."""
    idf = (1 + np.log((1 + len(truth)) / (1 + _examples_with(values)))).astype(np.float32)
    sums = _class_sums(scaled(values, idf), truth, classes)
    # Each sign also gets a sum of 1 that is spread evenly, so a rare one is not taken for pure.
    even = 1 / classes
    gains = (sums.data + even) * np.log(sums.data + even) - even * np.log(even)
    mass = 1 + sums.sum(axis=0)
    entropy = np.log(mass) - (np.log(even) + np.bincount(sums.indices, gains, len(mass))) / mass
    purity = np.maximum(1 - entropy / np.log(classes), 0)
    scales: Singles = (idf * (purity + _LEAST_PURITY) ** _PURITY_POWER).astype(np.float32)
    return scales


def _class_sums(vectors: csr_array, truth: Ints, classes: int) -> csr_array:
    """Classes by signs, as if the classes were of one size."""
    rows = np.arange(len(truth), dtype=np.int32)
    totals = np.maximum(np.bincount(truth, vectors.sum(axis=1), classes), 1)
    shares = (totals.mean() / totals).astype(np.float32)[truth]
    return csr_array((shares, (truth.astype(np.int32), rows)), (classes, len(truth))) @ vectors


def _examples_with(values: csr_array) -> Ints:
    return np.bincount(values.indices, minlength=values.shape[1])


def _strongest(weights_by_class: Iterable[Floats], use: Floats, classes: int) -> csc_array:
    """Signs by classes, with only the weights that matter most to each class."""
    columns = []
    for weights in weights_by_class:
        signs = np.flatnonzero(weights)
        surplus = len(signs) - _WEIGHTS // classes
        if surplus > 0:
            matter = np.abs(weights[signs]) * use[signs]
            signs = signs[matter > np.partition(matter, surplus - 1)[surplus - 1]]
        column = (weights[signs].astype(np.float32), signs, [0, len(signs)])
        columns.append(csc_array(column, (len(weights), 1)))
    return hstack(columns, format="csc")

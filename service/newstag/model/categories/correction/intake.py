"""The examples that a fit takes in, as numbers. It is bounded, and fair among the classes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from newstag.datatypes.article import Cleaned
from newstag.datatypes.batching import in_batches
from newstag.datatypes.counts import ClassSums
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.model.categories.balanced import held_out_scores
from newstag.model.categories.correction.signs import (
    Keys,
    Signs,
    Singles,
    character_signs,
    joined,
    term_signs,
)
from newstag.model.categories.taught import taught_matrix
from newstag.model.material import Kept, Material

# These bound the memory and the time of a fit. An article of 1,700 characters has 400 signs.
MOST_SIGNS, MOST_EXAMPLES = 3_000_000, 40_000
# A batch's class sums grow with its text and with the number of classes.
_BATCH_EXAMPLES, _BATCH_BYTES, _BATCH_BYTES_BY_CLASSES = 2000, 4_000_000, 64_000_000

# A class is covered if it has this many examples with text, and they are half of its articles
# or else plenty. A few new examples say too little about a class with a long past.
LEAST_EXAMPLES, PLENTY_OF_EXAMPLES = 6, 100


@dataclass(frozen=True)
class Intake:
    labels: list[str]
    articles: Ints  # per class, in the sums
    covered: Ints  # the classes that a correction can be fitted for
    truth: Ints  # per example, as are the next three
    places: Ints  # how many of its class come before it
    has_text: Bools
    bayes: Singles  # by classes: Naive Bayes's scores, had it not learned the example
    keys: list[Keys]  # of the terms and of the characters
    values: list[csr_array]  # for each of those: examples by keys, and a last, empty column

    def weights(self, rows: Ints) -> Floats:
        """What each of these examples counts for, so that classes have their shares of the news."""
        return _weights(self.truth[rows], self.articles)

    def weights_without_burst(self, rows: Ints) -> Floats:
        """No class counts for more than the second largest: it may be a burst from one feed."""
        return _weights(self.truth[rows], self.articles.clip(max=np.sort(self.articles)[-2]))


class _Batch(NamedTuple):
    truth: Ints
    has_text: Bools
    bayes: Singles
    terms: Signs
    characters: Signs


def take_in(material: Material, classes: ClassSums) -> Intake | None:
    """None if no example has something to say about these classes."""
    known = set(classes.labels)
    examples = [one for one in material.examples if one.label in known]
    batches = list(_load(material, _in_turns(examples)[:MOST_EXAMPLES], classes.labels))
    if not batches:
        return None
    truth = np.concatenate([batch.truth for batch in batches])
    has_text = np.concatenate([batch.has_text for batch in batches])
    terms = _numbered(joined([batch.terms for batch in batches]))
    characters = _numbered(joined([batch.characters for batch in batches]))

    with_text = Counter(one.label for one in examples if one.has_text)
    kept = np.array([with_text[label] for label in classes.labels])
    taken = np.bincount(truth[has_text], minlength=len(kept))
    is_covered = (taken >= LEAST_EXAMPLES) & (
        kept >= (classes.articles / 2).clip(max=PLENTY_OF_EXAMPLES)
    )
    return Intake(
        classes.labels,
        classes.articles,
        np.flatnonzero(is_covered),
        truth,
        _places(truth),
        has_text,
        np.concatenate([batch.bayes for batch in batches]),
        [terms[0], characters[0]],
        [terms[1], characters[1]],
    )


def _weights(truth: Ints, shares: Ints) -> Floats:
    weights: Floats = shares[truth] / np.bincount(truth)[truth]
    weights /= weights.mean()
    return weights


def _in_turns(examples: list[Kept]) -> list[Kept]:
    """One of each class, then a second of each, and so on. Those with text go first."""
    ordered = sorted(examples, key=lambda one: not one.has_text)
    numbers: dict[str | None, int] = {}
    classes = np.array([numbers.setdefault(one.label, len(numbers)) for one in ordered], np.int64)
    return [ordered[at] for at in np.argsort(_places(classes), kind="stable")]


def _places(classes: Ints) -> Ints:
    order, sizes = np.argsort(classes, kind="stable"), np.bincount(classes)
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return places


def _load(material: Material, examples: list[Kept], labels: list[str]) -> Iterator[_Batch]:
    """Stops once it has enough signs."""
    numbers = {label: c for c, label in enumerate(labels)}
    most_bytes = min(_BATCH_BYTES, _BATCH_BYTES_BY_CLASSES // len(labels))
    signs = 0
    for kept in in_batches(examples, lambda one: one.size, _BATCH_EXAMPLES, most_bytes):
        loaded = list(zip(kept, material.load(kept), strict=True))
        features = taught_matrix([example.taught for _, example in loaded if example.taught])
        loaded = [(one, example) for one, example in loaded if example.taught]
        sums = material.class_sums(features.terms)
        sums = sums.only(np.array([label in numbers for label in sums.labels], dtype=np.bool_))
        if signs >= MOST_SIGNS or sums.labels != labels:  # a label may go while we read
            return
        if not len(features.values):
            continue
        truth = np.array([numbers[one.label or ""] for one, _ in loaded])
        bayes = held_out_scores(features, truth, sums)
        # Tagging gives no category to an article without a known term.
        rows = np.flatnonzero(bayes.any(axis=1))
        articles = [loaded[row][1].article for row in rows]
        batch = _Batch(
            truth[rows],
            np.array([loaded[row][0].has_text for row in rows], dtype=np.bool_),
            bayes[rows].astype(np.float32),
            term_signs(features.take(rows)),
            character_signs([Cleaned(one.title, one.content) for one in articles]),
        )
        signs += len(batch.terms.keys) + len(batch.characters.keys)
        if len(rows):
            yield batch


def _numbered(signs: Signs) -> tuple[Keys, csr_array]:
    ordered = np.sort(signs.keys)  # np.unique would take five times the memory
    keys = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    columns = np.searchsorted(keys, signs.keys).astype(np.int32)
    parts = signs.values, columns, signs.starts.astype(np.int32)
    return keys, csr_array(parts, (len(signs.starts) - 1, len(keys) + 1))

"""Learns the channels' terms from editors' examples, and from traffic that the seeds are sure of.

It makes one pass. Learning again from its own guesses would split a single feed into channels.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from newstag.datatypes.matrix import Floats, Ints, TermMatrix
from newstag.model.categories.features import UNIT
from newstag.model.channels.catalogue import Catalogue, uses_seed_words
from newstag.model.channels.learned import features, learn
from newstag.model.channels.vote import Vote, odds, shares
from newstag.model.material import Arrays, Kept, Material
from newstag.text.arrays.words import JoinedWords

SURE = 0.5  # the least share of its best channel at which an article teaches
SURE_POWER = 3  # it teaches each channel by its share to this power
EXAMPLE_WEIGHT = 2
FULL_ARTICLE = 150  # distinct terms
MOST_EXAMPLES, MOST_OF_A_LABEL = 2000, 200
MOST_CELLS = 1_000_000  # terms by channels

_ARTICLES_AT_ONCE = 250


def fit_channels(material: Material) -> Arrays:
    """For every channel, so that commands with different --labels can share it."""
    if not uses_seed_words(material.settings):
        return {}
    catalogue = Catalogue(material.settings.seed_words)
    examples, homes = _described_examples(material.examples, catalogue)
    if not examples and not material.traffic:
        return {}
    terms, matrix, votes = _read(material, [*examples, *material.traffic], Vote(catalogue))
    guessed = shares(odds(votes)) * votes.any(axis=1, keepdims=True)

    lessons = guessed**SURE_POWER * (guessed.max(axis=1, keepdims=True) > SURE)
    lessons[: len(examples)] = 0
    filed = {label: np.zeros(len(catalogue.index)) for label in homes}
    for row, example in enumerate(examples):
        assert example.label is not None
        lessons[row, homes[example.label]] = EXAMPLE_WEIGHT
        filed[example.label] += guessed[row]
    sizes = np.diff(matrix.indptr)[: len(examples)]

    # A term of a single article says nothing about another.
    df = np.bincount(matrix.indices, minlength=len(terms))
    common = sorted(np.flatnonzero(df > 1).tolist(), key=lambda term: (-df[term], terms[term]))
    common = common[: MOST_CELLS // len(catalogue.index)]
    if not common or not lessons.any():
        return {}
    matrix = matrix[:, common]
    sums = matrix.T @ _thinned(lessons, matrix, df[common])
    return learn([terms[term] for term in common], sums, lessons.sum(axis=0)) | {
        "channels": np.array(list(catalogue.index)),
        "labels": np.array(list(filed), dtype=str),
        "filed": np.reshape(list(filed.values()), (len(filed), len(catalogue.index))),
        "worth": np.array(min(sizes.mean() / FULL_ARTICLE, 1) if sizes.any() else 1.0),
    }


def _described_examples(
    examples: Sequence[Kept], catalogue: Catalogue
) -> tuple[list[Kept], dict[str, int]]:
    """Those of labels that have seed words, taken from each in turn; and each label's channel."""
    by_label = defaultdict(list)
    for example in examples:
        if example.label is not None and example.has_text:
            by_label[example.label].append(example)
    channels = catalogue.channels_of(sorted(by_label))
    homes = {label: catalogue.index[own[0]] for label, own in channels.items() if own}
    in_turn = chain(*zip_longest(*(by_label[label][:MOST_OF_A_LABEL] for label in homes)))
    return list(islice(filter(None, in_turn), MOST_EXAMPLES)), homes


def _read(
    material: Material, kept: Sequence[Kept], vote: Vote
) -> tuple[list[str], csr_array, Floats]:
    """The terms, the articles' features for them, and the articles' votes."""
    parts: list[_Part] = []
    votes = []
    for first in range(0, len(kept), _ARTICLES_AT_ONCE):
        analysis = material.analyze(material.load(kept[first : first + _ARTICLES_AT_ONCE]))
        parts += map(_Part.of, features(analysis))
        votes.append(vote.votes(analysis.cleaned))
    terms, columns = JoinedWords.of(
        [part.terms for part in parts if part.matrix.shape[1]]
    ).distinct()
    bounds = np.cumsum([part.matrix.shape[1] for part in parts])
    renumbered = [
        csr_array((own.data, new[own.indices], own.indptr), (own.shape[0], len(terms)))
        for (_, own), new in zip(parts, np.split(columns.astype(np.int32), bounds), strict=False)
    ]
    words, openings = (vstack(renumbered[kind::2], format="csr") for kind in range(2))
    return terms, words + openings, np.concatenate(votes)


class _Part(NamedTuple):
    """Features in less memory."""

    terms: str
    matrix: csr_array

    @classmethod
    def of(cls, part: TermMatrix) -> Self:
        values = (part.values / UNIT).astype(np.float32)
        entries = (values, part.columns.astype(np.int32), part.starts.astype(np.int32))
        return cls("\n".join(part.terms), csr_array(entries, (len(part), len(part.terms))))


def _thinned(lessons: Floats, matrix: csr_array, df: Ints) -> Floats:
    """An article counts for less, the more its channel has like it, so one story can't fill it."""
    idf = np.log((1 + len(lessons)) / df).astype(np.float32)
    vectors = matrix.copy()
    vectors.data *= idf[vectors.indices]
    lengths = np.sqrt(vectors.power(2).sum(axis=1))[:, None] + 1e-9
    crowds = vectors @ (vectors.T @ (lessons / lengths)) / lengths
    thinned: Floats = lessons / (1 + crowds)
    return thinned

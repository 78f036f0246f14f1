"""What editors did with each term in the examples, and with it in those most like an article."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from newstag.compiled import compiled, compiled_step
from newstag.datatypes.matrix import Bools, Floats, Ints
from newstag.model.tags.candidates import Candidates
from newstag.text.arrays.table import Hashes

_DOUBT = 0.05  # the share of an example to the contrary, so that one coincidence is no rule
_FAR = 0.002  # added to the squared likenesses, so that distant examples have little say


class Records(NamedTuple):
    """Per candidate: sums over the examples that may be looked at."""

    chosen: Floats  # examples that have it as a tag, in their text or not
    taken: Floats  # those that had it as a candidate too
    passed: Floats  # examples that had it as a candidate, but not as a tag
    expected: Floats  # its untaught scores
    votes: Floats  # the likeness to its article of the examples that have it as a tag
    close_votes: Floats  # the squares of that
    close_passes: Floats  # the squares for those that passed it over
    close_examples: Floats  # the squares for all examples

    def share_of_close(self, squares: Floats) -> Floats:
        return squares / (self.close_examples + _FAR)


class Habits(NamedTuple):
    """For each term, a list of the examples that had it as a candidate, as a tag, or as both."""

    terms: Hashes  # sorted
    starts: Ints  # per term, and the end of the last list
    examples: NDArray[np.int32]  # per item of the lists, as are the next four
    scores: NDArray[np.float32]  # untaught
    shares: NDArray[np.float32]  # of the example's subject
    is_candidate: Bools
    is_chosen: Bools
    fold_bits: NDArray[np.uint8]  # per example: 1 << its fold

    @classmethod
    def of(
        cls, met: Candidates, is_chosen: Bools, others: tuple[Ints, Hashes], folds: Ints
    ) -> Self:
        """`others` are the examples and the hashes of the tags that were no candidates."""
        examples, hashes = np.append(met.rows, others[0]), np.append(met.hashes, others[1])
        terms, numbers = np.unique(hashes, return_inverse=True)
        order, rest = np.argsort(numbers << 32 | examples), (0, len(others[0]))
        return cls(
            terms=terms,
            starts=np.append(0, np.cumsum(np.bincount(numbers))),
            examples=examples[order].astype(np.int32),
            scores=np.pad(met.scores, rest)[order].astype(np.float32),
            shares=np.pad(met.shares, rest)[order].astype(np.float32),
            is_candidate=order < len(met.rows),
            is_chosen=np.pad(is_chosen, rest, constant_values=True)[order],
            fold_bits=(1 << folds).astype(np.uint8),
        )

    def records(self, rows: Ints, hashes: Hashes, shares: Floats, hidden: Ints) -> Records:
        """Per candidate, in the order of `rows`. `hidden` has a bit for each fold to leave out."""
        terms = np.searchsorted(self.terms, hashes).clip(max=len(self.terms) - 1)
        terms[self.terms[terms] != hashes] = -1
        records = Records(*np.zeros((len(Records._fields), len(rows))))
        _add_up(self, rows, terms, shares, hidden, np.zeros(len(self.fold_bits)), records)
        return records


@compiled
def _add_up(
    habits: Habits,
    rows: Ints,
    terms: Ints,
    shares: Floats,
    hidden: Ints,
    likeness: Floats,
    records: Records,
) -> None:
    first = 0
    for end in range(1, len(rows) + 1):
        if end < len(rows) and rows[end] == rows[first]:
            continue
        for one in range(first, end):
            if terms[one] >= 0 and shares[one] > 0:
                _add_likeness(habits, terms[one], shares[one], hidden[one], likeness)
        squares = 0.0
        for example in range(len(likeness)):
            squares += likeness[example] ** 2
        for one in range(first, end):
            records.close_examples[one] = squares
            if terms[one] >= 0:
                _add_record(habits, terms[one], hidden[one], likeness, records, one)
        for example in range(len(likeness)):
            likeness[example] = 0
        first = end


@compiled_step
def _add_likeness(habits: Habits, term: int, share: float, hidden: int, likeness: Floats) -> None:
    """A leading term divides its share among the examples that it leads too."""
    total = _DOUBT
    for item in range(habits.starts[term], habits.starts[term + 1]):
        if not habits.fold_bits[habits.examples[item]] & hidden:
            total += habits.shares[item]
    for item in range(habits.starts[term], habits.starts[term + 1]):
        if not habits.fold_bits[habits.examples[item]] & hidden:
            likeness[habits.examples[item]] += share * habits.shares[item] / total


@compiled_step
def _add_record(
    habits: Habits, term: int, hidden: int, likeness: Floats, records: Records, one: int
) -> None:
    chosen = taken = passed = passed_leading = 0
    expected = votes = close_votes = close_passes = 0.0
    for item in range(habits.starts[term], habits.starts[term + 1]):
        example = habits.examples[item]
        if habits.fold_bits[example] & hidden:
            continue
        expected += habits.scores[item]
        if habits.is_chosen[item]:
            chosen += 1
            taken += habits.is_candidate[item]
            votes += likeness[example]
            close_votes += likeness[example] ** 2
        else:
            passed += 1
            if habits.shares[item] > 0:
                passed_leading += 1
                close_passes += likeness[example] ** 2
    # Tags were sought everywhere. To count that for one that only hidden examples have would
    # give those examples away.
    records.passed[one] = passed if chosen else passed_leading
    records.chosen[one], records.taken[one], records.expected[one] = chosen, taken, expected
    records.votes[one], records.close_votes[one] = votes, close_votes
    records.close_passes[one] = close_passes

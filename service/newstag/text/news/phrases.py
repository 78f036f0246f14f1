"""Names and compounds that the dictionary lacks, found by their repeats within one article."""

from collections.abc import Iterator

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind, Kinds
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.spans import span_hash
from newstag.text.arrays.table import Hashes, group_by_row
from newstag.text.news.grammar import SINGLE, Runs, links, phrase_kinds
from newstag.text.news.lexicon import word_kinds
from newstag.text.news.tokens import Text, Tokens

_MOST_TOKENS = 6


def find_phrases(text: Text, tokens: Tokens, rows: Ints, in_title: Bools, apart: Bools) -> Tokens:
    """The phrases, in no order. Tokens that are set `apart` join none."""
    linked = links(text, tokens) & ~apart
    linked[:-1] &= ~apart[1:]
    levels = list(_levels(text, tokens, rows, linked, in_title))

    phrases = [Tokens._make(column[:0] for column in tokens)]
    around = np.zeros(len(rows), dtype=np.int64)
    for runs, kinds in reversed(levels):
        kept = _stand_alone(tokens.kinds, linked, runs, kinds, around)
        firsts = runs.firsts.take(kept)
        starts, ends = tokens.starts.take(firsts), tokens.ends.take(firsts + (runs.size - 1))
        phrases.append(Tokens(starts, ends, kinds.take(kept)))
    return Tokens(*map(np.concatenate, zip(*phrases, strict=True)))


def _levels(
    text: Text, tokens: Tokens, rows: Ints, linked: Bools, in_title: Bools
) -> Iterator[tuple[Runs, Kinds]]:
    """Runs of two tokens, then of three, and so on. Each is made of two of the level before."""
    (firsts,) = linked.nonzero()
    for size in range(2, _MOST_TOKENS + 1):
        if not len(firsts):
            return
        runs, hashes, firsts = _likely_runs(text.hasher.tails, tokens, rows, in_title, firsts, size)
        is_no_word = word_kinds().get(hashes) <= Kind.NUMBER.value
        yield runs, phrase_kinds(text, tokens, linked, in_title, runs) * ~is_no_word


@compiled
def _likely_runs(
    tails: Hashes, tokens: Tokens, rows: Ints, in_title: Bools, firsts: Ints, size: int
) -> tuple[Runs, Hashes, Ints]:
    """The runs that may be phrases, their hashes, and where the next longer runs start."""
    starts, ends, kinds = tokens
    hashes, own_rows = np.empty(len(firsts), np.uint64), np.empty(len(firsts), np.int64)
    for run, first in enumerate(firsts):
        hashes[run] = span_hash(tails, starts[first], ends[first + size - 1])
        own_rows[run] = rows[first]
    numbers, distinct = group_by_row(hashes, own_rows)
    occurrences = np.zeros(len(distinct), np.int64)
    for number in numbers:
        occurrences[number] += 1

    kept, n, longer = np.empty_like(firsts), np.empty_like(firsts), np.empty_like(firsts)
    count = following = 0
    for run, first in enumerate(firsts):
        length, number = ends[first + size - 1] - starts[first], numbers[run]
        kept[count], n[count] = first, occurrences[number]
        numbers[count], hashes[count] = number, hashes[run]
        # One occurrence is enough in a headline, and for what may be a person's name.
        once = in_title[first] | (SINGLE[kinds[first]] & (length <= size + 1))
        count += ((occurrences[number] > 1) | once) & (length <= MAX_TERM_LENGTH)
    for run in range(count - 1):
        longer[following] = kept[run]
        following += kept[run + 1] == kept[run] + 1
    return Runs(kept[:count], size, numbers[:count], n[:count]), hashes[:count], longer[:following]


@compiled
def _stand_alone(token_kinds: Kinds, linked: Bools, runs: Runs, kinds: Kinds, around: Ints) -> Ints:
    """The phrases that occur more often than any longer one around them.

    `around` has that count by first token. It is brought up to date for the next smaller size.
    """
    firsts, size, numbers, n = runs
    most = np.zeros(len(linked), np.int32)
    for run, first in enumerate(firsts):
        last = first + size - 1
        # A name is whole even if it always comes with the same title or verb.
        if kinds[run] != Kind.FULL_NAME.value or (linked[last] and SINGLE[token_kinds[last + 1]]):
            most[numbers[run]] = max(most[numbers[run]], around[first])
    kept, count = np.empty(len(firsts), np.int64), 0
    for run, first in enumerate(firsts):
        if kinds[run] != Kind.STOP.value and most[numbers[run]] < n[run]:
            kept[count], count = run, count + 1
            if n[run] > 1 or kinds[run] == Kind.FULL_NAME.value:
                around[first] = max(around[first], n[run])
    for first in firsts[::-1]:
        around[first + 1] = max(around[first + 1], around[first])
    return kept[:count]

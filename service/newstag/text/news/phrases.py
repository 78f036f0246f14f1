"""Names and compounds that the dictionary lacks, found by their repeats within one article."""

from collections.abc import Iterator

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind, Kinds
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.table import group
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
        starts, ends = tokens.starts.take(firsts), tokens.ends.take(firsts + (size - 1))
        hashes, lengths = text.hasher(starts, ends), ends - starts
        numbers, _ = group(hashes, rows.take(firsts))
        n = np.bincount(numbers).take(numbers)
        # One occurrence is enough in a headline, and for what may be a person's name.
        once = in_title.take(firsts) | (
            SINGLE.take(tokens.kinds.take(firsts)) & (lengths <= size + 1)
        )
        (kept,) = (((n > 1) | once) & (lengths <= MAX_TERM_LENGTH)).nonzero()

        firsts = firsts.take(kept)
        runs = Runs(firsts, size, numbers.take(kept), n.take(kept))
        kinds = phrase_kinds(text, tokens, linked, in_title, runs)
        (found,) = kinds.nonzero()
        kinds[found[word_kinds().get(hashes[kept[found]]) <= Kind.NUMBER.value]] = Kind.STOP
        yield runs, kinds
        firsts = firsts[:-1].compress(firsts[1:] == firsts[:-1] + 1)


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

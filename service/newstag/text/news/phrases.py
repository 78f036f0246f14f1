"""Names and compounds that the dictionary lacks, found by their repeats within one article."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from newstag.datatypes.analysis import MAX_TERM_LENGTH, Kind, Kinds
from newstag.datatypes.matrix import Bools, Ints
from newstag.text.arrays.spans import group
from newstag.text.news.grammar import Runs, links, phrase_kinds
from newstag.text.news.lexicon import word_kinds
from newstag.text.news.tokens import Text, Tokens

_MOST_TOKENS = 6


class _Level(NamedTuple):
    runs: Runs
    kinds: Kinds


def find_phrases(text: Text, tokens: Tokens, rows: Ints, in_title: Bools, apart: Bools) -> Tokens:
    """The phrases, in no order. Tokens that are set `apart` join none."""
    linked = links(text, tokens) & ~apart
    linked[:-1] &= ~apart[1:]
    single = (tokens.kinds == Kind.CHARACTER.value) | (tokens.kinds == Kind.WEAK.value)
    levels = list(_levels(text, tokens, rows, linked, single, in_title))

    phrases = [tokens.only(np.zeros_like(apart))]
    around = np.zeros(len(rows), dtype=np.int64)  # by the first token of a run of the current size
    for (firsts, size, numbers, n, _), kinds in reversed(levels):
        lasts = firsts + (size - 1)
        enclosed = around.take(firsts)
        # A name is whole even if it always comes with the same title or verb.
        is_name = kinds == Kind.FULL_NAME.value
        enclosed[is_name & ~(linked.take(lasts) & single.take(lasts + 1, mode="wrap"))] = 0
        most = np.zeros(numbers.max(initial=0) + 1, dtype=np.int64)
        np.maximum.at(most, numbers, enclosed)
        (kept,) = ((kinds != Kind.STOP.value) & (most.take(numbers) < n)).nonzero()

        firsts, n = firsts.take(kept), n.take(kept)
        starts, ends = tokens.starts.take(firsts), tokens.ends.take(lasts.take(kept))
        phrases.append(Tokens(starts, ends, kinds.take(kept)))
        around[firsts] = np.maximum(around[firsts], n * ((n > 1) | is_name[kept]))
        around[1:] = np.maximum(around[1:], around[:-1])
    return Tokens(*map(np.concatenate, zip(*phrases, strict=True)))


def _levels(
    text: Text, tokens: Tokens, rows: Ints, linked: Bools, single: Bools, in_title: Bools
) -> Iterator[_Level]:
    """Runs of two tokens, then of three, and so on. Each is made of two of the level before."""
    (firsts,) = linked.nonzero()
    for size in range(2, _MOST_TOKENS + 1):
        if not len(firsts):
            return
        lasts = firsts + (size - 1)
        starts, ends = tokens.starts.take(firsts), tokens.ends.take(lasts)
        hashes = text.hasher(starts, ends)
        numbers, _ = group(hashes, rows.take(firsts))
        n = np.bincount(numbers).take(numbers)
        # One occurrence is enough in a headline, and for what may be a person's name.
        once = in_title.take(firsts) | (single.take(firsts) & (ends - starts <= size + 1))
        (kept,) = (((n > 1) | once) & (ends - starts <= MAX_TERM_LENGTH)).nonzero()

        firsts, hashes = firsts.take(kept), hashes.take(kept)
        runs = Runs(firsts, size, numbers.take(kept), n.take(kept), in_title.take(firsts))
        kinds = phrase_kinds(text, tokens, linked, runs)
        (found,) = kinds.nonzero()
        kinds[found[word_kinds().get(hashes[found]) <= Kind.NUMBER.value]] = Kind.STOP
        yield _Level(runs, kinds)
        firsts = firsts[:-1].compress(firsts[1:] == firsts[:-1] + 1)

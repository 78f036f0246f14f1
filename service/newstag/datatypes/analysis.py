"""What the text of a batch says, before any corpus counts are known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

from newstag.datatypes.article import Cleaned
from newstag.datatypes.forms import Forms
from newstag.datatypes.matrix import Bools, Floats, Ints, TermMatrix

MAX_TERM_LENGTH = 40  # characters
MAX_ANALYSED_CHARACTERS = 100_000  # of an article; bounds the memory and the terms that it takes

Kinds = NDArray[np.uint8]


class Kind(IntEnum):
    """A coarse part of speech. A term that an article uses in two ways has the higher one."""

    STOP = 0  # as an entry: found only as a keyword candidate, and kept from the classifier
    NUMBER = 1  # also a date or a unit
    CODE = 2  # a short number that may end a name: 歼-20
    # Terms start here: single characters help the classifier.
    WEAK = 3  # a single character that is mostly grammar, but occurs in names
    CHARACTER = 4  # any other single character
    # Keywords start here.
    OTHER = 5
    MODIFIER = 6
    VERB = 7
    # Nouns start here.
    PHRASE = 8  # a doubtful compound: it holds a verb, or the article has it only once
    ACTION = 9  # a verb used as a noun
    NOUN = 10
    LATIN = 11
    COMPOUND = 12
    NAME = 13  # of a place, a body or a thing
    PERSON = 14
    FULL_NAME = 15  # of a person, and not in the dictionary
    WORK = 16  # a title in 《》
    USER = 17  # from the user's dictionary


@dataclass(frozen=True)
class NewsDetails:
    """What the `news` profile knows besides the counts."""

    background_idf: Floats  # per entry, as are the rest: from jieba's table
    in_title: Bools
    depth: Ints  # characters of the body before the first occurrence; 0 for the title
    forms: Forms
    in_names: Ints  # occurrences that start or end inside a name
    contexts: Ints  # distinct neighbours, on the side that has fewer

    def take(self, entries: Ints | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[entries] for field in fields(self)))


@dataclass(frozen=True)
class Analysis:
    """A batch of analysed articles. Equal fingerprints imply equal counts."""

    fingerprints: list[bytes]
    cleaned: list[Cleaned]  # per article: the text that its fingerprint is a hash of
    counts: TermMatrix
    kinds: Kinds  # per entry
    prominent: Bools  # per entry: a noun that occurs in the first or last paragraph
    news: NewsDetails | None  # None in the `paper` profile
    text: str  # the cleaned text of the whole batch
    article_starts: Ints  # per article: where `text` has its title and body, each with a newline
    article_ends: Ints
    starts: Ints  # per entry: where in `text` the article first writes the term
    ends: Ints
    keys: Callable[[Sequence[str]], list[str]]  # from spellings to those of their tag pages

    def spelling(self, entry: int) -> str:
        """An entry's term as its article first writes it."""
        return self.text[self.starts.item(entry) : self.ends.item(entry)]

    def take(self, rows: Sequence[int] | Ints) -> Self:
        """The analysis of these articles alone."""
        chosen = np.asarray(rows, dtype=np.int64)
        numbered = replace(self.counts, values=np.arange(len(self.kinds))).take(chosen)
        entries = numbered.values
        return replace(
            self,
            fingerprints=[self.fingerprints[row] for row in chosen.tolist()],
            cleaned=[self.cleaned[row] for row in chosen.tolist()],
            counts=replace(numbered, values=self.counts.values[entries]).compact(),
            kinds=self.kinds[entries],
            prominent=self.prominent[entries],
            news=self.news and self.news.take(entries),
            article_starts=self.article_starts[chosen],
            article_ends=self.article_ends[chosen],
            starts=self.starts[entries],
            ends=self.ends[entries],
        )

    def stretch(self, first: int, stop: int) -> Self:
        """Some articles that follow each other, with their own text but the same list of terms."""
        counts, rows = self.counts, slice(first, stop)
        bounds = counts.starts[first : stop + 1]
        own = slice(bounds[0], bounds[-1])
        start, end = self.article_starts[rows].min(), self.article_ends[rows].max()
        return replace(
            self,
            fingerprints=self.fingerprints[rows],
            cleaned=self.cleaned[rows],
            counts=TermMatrix(
                counts.terms, bounds - bounds[0], counts.columns[own], counts.values[own]
            ),
            kinds=self.kinds[own],
            prominent=self.prominent[own],
            news=self.news and self.news.take(own),
            text=self.text[start:end],
            article_starts=self.article_starts[rows] - start,
            article_ends=self.article_ends[rows] - start,
            starts=self.starts[own] - start,
            ends=self.ends[own] - start,
        )

    def apart(self) -> Self:
        """With a column of its own for each entry, so that each article can have its own totals."""
        terms = [self.counts.terms[column] for column in self.counts.columns.tolist()]
        return replace(
            self, counts=replace(self.counts, terms=terms, columns=np.arange(len(terms)))
        )

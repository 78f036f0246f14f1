"""Some articles as one text: enough to share the dictionaries' stay in the processor's cache."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from newstag.datatypes.article import Article, Cleaned
from newstag.datatypes.matrix import Ints
from newstag.text.arrays.characters import Codes, encode

_CHARACTERS = 500_000
_ARTICLES = 4096


@dataclass(frozen=True)
class JoinedArticles:
    """Each article is its title, a newline, its body and a newline."""

    text: str
    starts: Ints  # per article, as are the rest
    body_starts: Ints
    lead_ends: Ints  # of the first paragraph
    tail_starts: Ints  # of the last paragraph

    @classmethod
    def of(cls, articles: list[Cleaned]) -> Self:
        places = []
        start = 0
        for title, body in articles:
            opening = start + len(title) + 1
            lead = body.find("\n") % (len(body) + 1)
            places.append((start, opening, opening + lead, opening + body.rfind("\n") + 1))
            start = opening + len(body) + 1
        text = "".join([f"{title}\n{body}\n" for title, body in articles])
        return cls(text, *np.array(places, dtype=np.int64).reshape(-1, 4).T.copy())

    @cached_property
    def codes(self) -> Codes:
        return encode(self.text)

    def rows(self, places: Ints) -> Ints:
        """The article at each place. Places must be in order."""
        firsts = np.searchsorted(places, self.starts)
        return np.repeat(np.arange(len(firsts)), np.append(firsts[1:], len(places)) - firsts)


def in_groups(articles: Iterable[Article]) -> Iterator[list[Article]]:
    """At least one group, so that an empty batch needs no special case."""
    group: list[Article] = []
    size = 0
    for article in articles:
        if size >= _CHARACTERS or len(group) == _ARTICLES:
            yield group
            group, size = [], 0
        group.append(article)
        size += len(article.title) + len(article.content)
    yield group

"""Articles on their way through the pipeline."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from newstag.datatypes.analysis import Analysis
from newstag.datatypes.article import Article
from newstag.datatypes.change import Delivery, Origin
from newstag.errors import BadRecordError
from newstag.model.reposts.signature import Signature


class AnalysedBatch(NamedTuple):
    articles: Sequence[Article]
    analysis: Analysis
    delivery: Delivery | None = None
    recounting: bool = False  # whether its messages have been published before
    signatures: Sequence[Signature | None] | None = None  # per article, if made in advance

    def origin(self, row: int) -> Origin | None:
        return self.delivery.origins[row] if self.delivery else None

    def part(self, start: int, stop: int) -> Self:
        return type(self)(
            self.articles[start:stop],
            self.analysis.take(range(start, stop)),
            self.delivery and self.delivery.part(start, stop),
            self.recounting,
            self.signatures and self.signatures[start:stop],
        )


class Accepted(NamedTuple):
    duplicate: bool
    label: str | None  # the article's own, or that of an earlier copy
    original: bytes | None = None  # None for its own fingerprint


Verdict = Accepted | BadRecordError

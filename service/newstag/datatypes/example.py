"""An article that is kept to learn from. Fields are stored by position: add new ones last."""

from collections.abc import Sequence
from typing import Self

import msgspec

from newstag.datatypes.article import Article, Cleaned
from newstag.datatypes.matrix import Ints

_MOST_CHARACTERS = 100_000
_ENCODING = "utf-16-le"  # two bytes for a Chinese character, where UTF-8 takes three


class Taught(msgspec.Struct, array_like=True, frozen=True):
    """What an article added to the sums of its class."""

    joined_terms: str
    packed_values: bytes

    @classmethod
    def of(cls, terms: Sequence[str], values: Ints) -> Self:
        return cls("\n".join(terms), values.astype("<u2").tobytes())

    @property
    def terms(self) -> list[str]:
        return self.joined_terms.split("\n") if self.packed_values else []


class Example(msgspec.Struct, array_like=True, frozen=True):
    """One that was migrated from format 1 has no text."""

    packed_text: bytes = b""
    keywords: tuple[str, ...] = ()  # that editors chose
    taught: Taught | None = None

    @property
    def article(self) -> Article:
        title, _, body = self.packed_text.decode(_ENCODING).partition("\n")
        return Article(title, body, keywords=self.keywords)


class IndexEntry(msgspec.Struct, array_like=True, frozen=True):
    """What can be known of an example without loading it. It changes whenever the example does."""

    history: bytes  # outlives the dedup window here
    id: str | None = None
    size: int = 0  # bytes; 0 once an edited version of the article has replaced the example
    arrival: int = 0  # how many articles had been counted when it last changed
    has_text: bool = False
    keywords_hash: int = 0  # 0 without keywords
    other_ids: tuple[str, ...] = ()  # under which the same text has come since

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.other_ids) if self.id else ()


def pack_text(cleaned: Cleaned, most_characters: int = _MOST_CHARACTERS) -> bytes:
    return f"{cleaned.title}\n{cleaned.body}"[:most_characters].encode(_ENCODING)


encode = msgspec.msgpack.Encoder().encode
decode_example = msgspec.msgpack.Decoder(Example).decode
decode_entry = msgspec.msgpack.Decoder(IndexEntry).decode

"""From the places where terms occur to the counts of a batch. The same for both profiles."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

import numpy as np

from newstag.datatypes.analysis import Analysis, NewsDetails
from newstag.datatypes.article import Article, Cleaned
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Floats, TermMatrix
from newstag.text.arrays.characters import encode
from newstag.text.arrays.joined import JoinedArticles, in_groups
from newstag.text.arrays.spans import HashedWords
from newstag.text.arrays.table import Hashes, group
from newstag.text.arrays.words import JoinedWords
from newstag.text.clean.cleaning import fingerprint, visible
from newstag.text.clean.trimming import clean_and_trim
from newstag.text.lists.aliases import Aliases
from newstag.text.tally import Entries, Occurrences, tally


class Profile(Protocol):
    def find(self, joined: JoinedArticles) -> Occurrences: ...

    def fold(self, text: str) -> str:
        """What the text is counted as, with one character for each of its own."""

    def look_up(self, terms: Hashes) -> tuple[Floats, Forms] | None:
        """Each term's idf in other text, and its form as a dictionary word."""


_Analysed = tuple[list[Cleaned], str, Entries]  # some articles, their joined text and their entries


class Analyzer:
    """Keeps nothing between calls: an article's terms depend on its text and the settings."""

    def __init__(self, profile: Profile, synonyms: Mapping[str, str] | None = None) -> None:
        self._profile = profile
        self._aliases = Aliases(synonyms or {}, profile.fold)

    def fold(self, term: str) -> str:
        """What a term is counted as."""
        return self._aliases.terms([self._profile.fold(" ".join(visible(term).split()))])[0]

    def analyze(self, articles: Sequence[Article], most_entries: int | None = None) -> Analysis:
        """Once there are more than `most_entries`, the articles that are left are not analysed."""
        done = _until_full(map(self._analyze_group, in_groups(articles)), most_entries)
        cleaned = [article for own, _, _ in done for article in own]
        text, offset = "".join(text for _, text, _ in done), 0
        for _, own_text, part in done:
            part.starts[:] += offset
            part.ends[:] += offset
            offset += len(own_text)
        entries = Entries(*map(np.concatenate, zip(*(part for *_, part in done), strict=True)))
        del done

        columns, firsts = group(entries.hashes)
        spelled = JoinedWords(encode(text), entries.starts, entries.ends).joined(firsts)
        terms = self._aliases.terms(self._profile.fold(spelled).split("\n")[:-1])
        starts = np.append(0, np.cumsum(entries.sizes))
        counts = TermMatrix(HashedWords(terms), starts, columns, entries.n)

        news = None
        if known := self._profile.look_up(entries.hashes[firsts]):
            idf, forms = known[0].take(columns), known[1].take(columns)
            news = NewsDetails(
                background_idf=idf,
                in_title=entries.depth < 0,
                depth=entries.depth.clip(0),
                forms=np.where(entries.forms == Form.WORD.value, forms, entries.forms),
                in_names=entries.in_names,
                contexts=entries.contexts,
            )
        return Analysis(
            fingerprints=list(map(fingerprint, cleaned)),
            cleaned=cleaned,
            counts=counts,
            kinds=entries.kinds,
            prominent=entries.prominent,
            news=news,
            text=text,
            article_starts=np.cumsum(entries.characters) - entries.characters,
            article_ends=np.cumsum(entries.characters),
            starts=entries.starts,
            ends=entries.ends,
            keys=self._aliases.keys,
        )

    def _analyze_group(self, articles: list[Article]) -> _Analysed:
        both = list(map(clean_and_trim, articles))
        cleaned, joined = [whole for whole, _ in both], JoinedArticles.of([own for _, own in both])
        found = self._profile.find(joined)
        found = found._replace(hashes=self._aliases.hashes(found.hashes))
        return cleaned, joined.text, tally(joined, found)


def _until_full(results: Iterable[_Analysed], most_entries: int | None) -> list[_Analysed]:
    done, count = [], 0
    for result in results:
        done.append(result)
        count += len(result[2].n)
        if most_entries is not None and count > most_entries:
            break
    return done

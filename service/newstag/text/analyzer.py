"""From the places where terms occur to the counts of a batch. The same for both profiles."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import main_thread
from typing import NamedTuple, Protocol

import numpy as np

from newstag.datatypes.analysis import Analysis, Kind, Kinds, NewsDetails
from newstag.datatypes.article import Article, Cleaned
from newstag.datatypes.forms import Bond, Form, Forms
from newstag.datatypes.matrix import Bools, Floats, Ints, TermMatrix
from newstag.text.arrays.characters import Bytes, decode, encode
from newstag.text.arrays.joined import JoinedArticles, in_groups
from newstag.text.arrays.spans import HashedWords, Hashes, group, positions
from newstag.text.clean.cleaning import fingerprint, visible
from newstag.text.clean.trimming import clean_and_trim
from newstag.text.lists.aliases import Aliases

# Compiled loops and numpy run without the interpreter's lock.
_THREADS = 2
_HUGE_CHARACTERS = 500_000


class Occurrences(NamedTuple):
    """Every place where a term occurs in some joined articles, in any order. They may overlap."""

    rows: Ints
    starts: Ints
    ends: Ints
    hashes: Hashes
    kinds: Kinds
    forms: Forms
    bonds: Bytes  # the stronger of the Bonds at its two ends


class Profile(Protocol):
    def find(self, joined: JoinedArticles) -> Occurrences: ...

    def fold(self, text: str) -> str:
        """What the text is counted as, with one character for each of its own."""

    def look_up(self, terms: Hashes) -> tuple[Floats, Forms] | None:
        """Each term's idf in other text, and its form as a dictionary word."""


class _Entries(NamedTuple):
    sizes: Ints  # per article: its entries
    characters: Ints  # per article
    starts: Ints
    ends: Ints
    hashes: Hashes
    n: Ints
    kinds: Kinds
    prominent: Bools
    depth: Ints  # negative in the title
    forms: Forms
    in_names: Ints
    in_compounds: Ints


_Analysed = tuple[
    list[Cleaned], str, _Entries
]  # some articles, their joined text and their entries


class Analyzer:
    """Keeps nothing between calls: an article's terms depend on its text and the settings."""

    def __init__(
        self, profile: Profile, synonyms: Mapping[str, str] | None = None, threads: int = _THREADS
    ) -> None:
        self._threads = threads
        self._profile = profile
        self._aliases = Aliases(synonyms or {}, profile.fold)

    def fold(self, term: str) -> str:
        """What a term is counted as."""
        return self._aliases.terms([self._profile.fold(" ".join(visible(term).split()))])[0]

    def analyze(self, articles: Sequence[Article], most_entries: int | None = None) -> Analysis:
        """Once there are more than `most_entries`, the articles that are left are not analysed."""
        groups = list(in_groups(articles))
        # Python starts no pool while it shuts down.
        if len(groups) > 1 and main_thread().is_alive() and not any(map(_is_huge, articles)):
            with ThreadPoolExecutor(self._threads) as threads:
                done = _until_full(threads.map(self._analyze_group, groups), most_entries)
                threads.shutdown(cancel_futures=True)
        else:
            done = _until_full(map(self._analyze_group, groups), most_entries)
        cleaned = [article for own, _, _ in done for article in own]
        text, offset = "".join(text for _, text, _ in done), 0
        for _, own_text, tally in done:
            tally.starts[:] += offset
            tally.ends[:] += offset
            offset += len(own_text)
        entries = _Entries(*map(np.concatenate, zip(*(tally for *_, tally in done), strict=True)))
        del done

        columns, firsts = group(entries.hashes)
        terms = self._profile.fold(_lines(text, entries.starts[firsts], entries.ends[firsts]))
        starts = np.append(0, np.cumsum(entries.sizes))
        counts = TermMatrix(
            HashedWords(self._aliases.terms(terms.split("\n")[:-1])), starts, columns, entries.n
        )

        news = None
        if known := self._profile.look_up(entries.hashes[firsts]):
            idf, forms = known[0].take(columns), known[1].take(columns)
            news = NewsDetails(
                background_idf=idf,
                in_title=entries.depth < 0,
                depth=entries.depth.clip(0),
                forms=np.where(entries.forms == Form.WORD.value, forms, entries.forms),
                in_names=entries.in_names,
                in_compounds=entries.in_compounds,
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
        return cleaned, joined.text, _tally(joined, found)


def _until_full(results: Iterable[_Analysed], most_entries: int | None) -> list[_Analysed]:
    done, count = [], 0
    for result in results:
        done.append(result)
        count += len(result[2].n)
        if most_entries is not None and count > most_entries:
            break
    return done


def _is_huge(article: Article) -> bool:
    """Two of these at once would double the peak of memory."""
    return len(article.title) + len(article.content) > _HUGE_CHARACTERS


def _lines(text: str, starts: Ints, ends: Ints) -> str:
    codes = encode(text).take(positions(starts, ends + 1))
    codes[np.cumsum(ends + 1 - starts) - 1] = ord("\n")
    return decode(codes)


def _tally(joined: JoinedArticles, found: Occurrences) -> _Entries:
    entries, firsts = group(found.hashes, found.rows)
    rows, starts, ends = found.rows[firsts], found.starts[firsts], found.ends[firsts]
    hashes, kinds, forms = found.hashes[firsts], found.kinds[firsts], found.forms[firsts]
    np.maximum.at(kinds, entries, found.kinds)
    np.maximum.at(forms, entries, found.forms)
    # A term that was also found as a mere candidate is not counted twice.
    twice = (found.kinds == Kind.STOP.value) & (kinds.take(entries) != Kind.STOP.value)
    if twice.any():
        (once,) = (~twice).nonzero()
        found, entries = (
            Occurrences._make(column.take(once) for column in found),
            entries.take(once),
        )
    np.minimum.at(starts, entries, found.starts)
    np.minimum.at(ends, entries, found.ends)  # aliases differ in length

    in_lead = found.starts < joined.lead_ends[found.rows]
    in_lead &= found.starts >= joined.body_starts[found.rows]
    at_edge = in_lead | (found.starts >= joined.tail_starts[found.rows])
    is_noun = (found.kinds >= Kind.PHRASE.value) | (found.kinds == Kind.STOP.value)
    prominent = np.zeros(len(firsts), dtype=np.bool_)
    prominent[entries[at_edge & is_noun]] = True
    by_bond = np.bincount(entries * len(Bond) + found.bonds, minlength=len(firsts) * len(Bond))
    free, in_compounds, in_names = by_bond.reshape(-1, len(Bond)).T

    return _Entries(
        sizes=np.bincount(rows, minlength=len(joined.starts)),
        characters=np.diff(joined.starts, append=len(joined.text)),
        starts=starts,
        ends=ends,
        hashes=hashes,
        n=free + in_compounds + in_names,
        kinds=kinds,
        prominent=prominent,
        depth=starts - joined.body_starts[rows],
        forms=forms,
        in_names=in_names,
        in_compounds=in_compounds,
    )

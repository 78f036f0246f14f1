"""The terms of the `news` profile."""

import numpy as np

from newstag.datatypes.analysis import Kind, Kinds
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Bools, Floats
from newstag.text.arrays.characters import SEPARATOR, fold, fold_codes, tables
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.arrays.spans import Hasher, hash_words, positions
from newstag.text.arrays.table import Hashes, hash_set
from newstag.text.candidates.finder import find_candidates
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.candidates.words import token_forms
from newstag.text.lists.wordlists import Entry
from newstag.text.news.addresses import blank_addresses
from newstag.text.news.dictionary import UserDictionary
from newstag.text.news.dotted import join_dotted_names
from newstag.text.news.lexicon import KIND_OF_TAG, UNKNOWN, background_idf, word_kinds
from newstag.text.news.phrases import find_phrases
from newstag.text.news.segmenter import Segmenter
from newstag.text.news.tokens import Text, Tokens, classify
from newstag.text.news.works import find_marked
from newstag.text.tally import Occurrences


class NewsProfile:
    """Words of the title and body, with names, works and compounds beside them."""

    fold = staticmethod(fold)

    def __init__(self, entries: list[Entry], stopwords: list[str]) -> None:
        self._kinds, self._idf, self._vocabulary = word_kinds(), background_idf(), vocabulary()
        self._stopwords = hash_set(hash_words(_fold_all(stopwords))) if stopwords else None
        taught: list[Entry] = []
        self._dictionary = None
        self._dotted: set[str] = set()  # Booking.com is a name, if the user says so
        if entries:
            words = _fold_all([entry.word for entry in entries])
            self._dictionary = UserDictionary(
                [Entry(word, *entry[1:]) for word, entry in zip(words, entries, strict=True)],
                teach=taught.append,
            )
            self._dotted = {entry.word for entry in self._dictionary.entries if "." in entry.word}
            self._user_kinds = self._kinds_of(self._dictionary)
        self._segmenter = Segmenter(taught)

    def look_up(self, terms: Hashes) -> tuple[Floats, Forms]:
        return self._idf.get(terms), self._vocabulary.look_up(terms).forms

    def find(self, joined: JoinedArticles) -> Occurrences:
        written = joined.codes
        codes = fold_codes(written)
        blank_addresses(codes, codes, self._dotted)
        text = Text(written, codes, tables().classes.take(codes), Hasher(codes))
        tokens = self._tokens(text)
        marked = Tokens(*find_marked(joined, text))
        candidates, bonds = find_candidates(joined, text, tokens, marked)

        if self._dictionary:
            hashes = text.hasher(candidates.starts, candidates.ends)
            candidates = candidates.only(~self._dictionary.taken_out.get(hashes))

        tokens = tokens.only(tokens.kinds > Kind.NUMBER.value)
        in_marked = _set_apart(tokens, marked)
        rows = joined.rows(tokens.starts)
        in_title = tokens.starts < joined.body_starts.take(rows)
        phrases = find_phrases(text, tokens, rows, in_title, in_marked)
        is_word = tokens.kinds >= Kind.WEAK.value
        words, rows = tokens.only(is_word), rows.compress(is_word)

        # The classifier reads what has a kind, and keywords come from what has a form.
        parts = [
            (*words, token_forms(text, words)),
            (*marked, np.zeros_like(marked.kinds)),
            (*phrases, np.zeros_like(phrases.kinds)),
            (candidates.starts, candidates.ends, np.zeros_like(candidates.forms), candidates.forms),
        ]
        starts, ends, kinds, forms = map(np.concatenate, zip(*parts, strict=True))
        rows = np.append(rows, np.searchsorted(joined.starts, starts[len(rows) :], "right") - 1)
        bonds = np.maximum(bonds.take(starts), bonds.take(ends))
        hashes = text.hasher(starts, ends)
        if self._dictionary:  # what the user lists bare is a subject, even if it is a common word
            forms[self._dictionary.bare.get(hashes) & (forms < Form.SUBJECT.value)] = Form.SUBJECT
        found = Occurrences(rows, starts, ends, hashes, kinds, forms, bonds)
        if self._stopwords is None:
            return found
        kept = ~self._stopwords.get(found.hashes)
        return Occurrences._make(column[kept] for column in found)

    def _tokens(self, text: Text) -> Tokens:
        bounds = self._segmenter.bounds(text.codes, text.classes)
        is_word = text.classes.take(bounds[:-1]) != SEPARATOR
        if self._dictionary:
            bounds, entries = self._dictionary.join(bounds, text.hasher)
            is_word = (text.classes.take(bounds[:-1]) != SEPARATOR) | (entries >= 0)
        (words,) = is_word.nonzero()
        starts, ends = bounds.take(words), bounds.take(words + 1)
        kinds = classify(text, starts, ends)
        if self._dictionary:
            given = self._user_kinds.take(entries.take(words))
            kinds = np.where(given == UNKNOWN, kinds, given)
        if self._stopwords:
            kinds[self._stopwords.get(text.hasher(starts, ends))] = Kind.STOP
        tokens = Tokens(starts, ends, kinds)
        join_dotted_names(text, tokens)
        return tokens

    def _kinds_of(self, dictionary: UserDictionary) -> Kinds:
        """A kind for each entry, or UNKNOWN to keep the usual one; the last is for no entry."""
        tags = [KIND_OF_TAG.get(entry.tag or "n", Kind.NOUN) for entry in dictionary.entries]
        kinds = np.array(tags, dtype=np.uint8)
        single = np.array([len(entry.word) == 1 for entry in dictionary.entries], dtype=np.bool_)
        known = self._kinds.get(dictionary.hashes)
        known[(known == Kind.NUMBER) & (kinds >= Kind.PHRASE) & ~single] = UNKNOWN  # 十四五
        untagged = np.array([entry.tag is None for entry in dictionary.entries], dtype=np.bool_)
        # A general dictionary lists ordinary words too, and they are no more important for that.
        kinds[(known == UNKNOWN) & (kinds >= Kind.PHRASE)] = Kind.USER
        kinds[(known <= Kind.WEAK) | (single & ~untagged)] = UNKNOWN
        return np.append(kinds, np.uint8(UNKNOWN))


def _fold_all(words: list[str]) -> list[str]:
    return fold("\n".join(words)).split("\n")


def _set_apart(tokens: Tokens, marked: Tokens) -> Bools:
    """Which tokens are inside a work or a coinage."""
    firsts, stops = np.searchsorted(tokens.starts, [marked.starts, marked.ends])
    inside = positions(firsts, stops)
    sizes = (marked.ends - marked.starts).repeat(stops - firsts)
    same = tokens.ends[inside] - tokens.starts[inside] == sizes
    tokens.kinds[inside[same]] = Kind.STOP  # or it would count twice
    apart = np.zeros(len(tokens.starts), dtype=np.bool_)
    apart[inside] = True
    return apart

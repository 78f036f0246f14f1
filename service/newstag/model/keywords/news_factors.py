"""What the `news` profile multiplies TF-IDF-MP by."""

from math import sqrt

import numpy as np

from newstag.compiled import compiled
from newstag.datatypes.analysis import Analysis, NewsDetails
from newstag.datatypes.forms import Form, Forms
from newstag.datatypes.matrix import Floats, Ints
from newstag.model.keywords.wholes import find_wholes
from newstag.text.arrays.characters import Codes, encode, tables

FORM_FACTORS = {
    Form.NONE: 0.01,
    Form.GUESS: 0.03,
    Form.MODIFIER: 0.15,
    Form.VERB: 0.1,
    Form.OFFICE: 0.03,
    Form.GENERIC: 0.15,
    Form.LOOSE: 0.06,
    Form.COMPOUND: 0.15,
    Form.ACTION: 0.45,
    Form.NOUN: 0.7,
    Form.COINAGE: 0.35,
    Form.QUOTED: 0.8,
    Form.THING: 0.8,
    Form.LATIN: 1.0,
    Form.LONG_NAME: 0.8,
    Form.PERSON: 1.5,
    Form.NAME: 1.4,
    Form.WORK: 1.8,
    Form.SUBJECT: 2.0,
    Form.USER: 3.0,
}
SHORT_FACTOR = 0.55  # for a word of two characters
RARE_IDF = 10  # a word is weaker the further its idf in other text falls below this
UBIQUITOUS_IDF, UBIQUITOUS_FACTOR = 3.5, 0.15  # for 中国
TITLE_FACTOR = 1.4
# A person is either what the article is about or a bystander.
TITLE_FACTORS = {Form.NAME: 2.0, Form.PERSON: 2.5, Form.WORK: 2.5, Form.USER: 2.5}
ECHO_BONUS = 2.0  # for a term of the body whose characters are all in the title
UNTITLED_FACTOR = 4.5
ITEM_FACTOR = 0.6  # for a term of the body that first comes as one item of several
# After so many characters, `early` is a half.
EARLY_IN_TITLE, EARLY_IN_BODY, EARLY_UNTITLED = 16, 80, 20
NAME_PIECE_DISCOUNT = 0.85

_KINDS = np.array([FORM_FACTORS.get(form, 0.0) for form in Form])
_IN_TITLE = np.array([TITLE_FACTORS.get(form, TITLE_FACTOR) for form in Form])
_ENUMERATION, _NEWLINE = ord("、"), ord("\n")
_SLOTS = 4093  # for the characters of a title


def news_factors(
    analysis: Analysis, news: NewsDetails, tf: Floats, df: Ints, cf: Ints
) -> dict[str, Floats]:
    """By name, each with a value for every entry."""
    n, sizes = analysis.counts.values, analysis.ends - analysis.starts
    forms, in_names = find_wholes(analysis, news, df)
    title, kind, early = np.empty((3, len(n)))
    _weigh_kinds(forms, sizes, news.background_idf, kind)
    _weigh_places(
        encode(analysis.text), tables().folded, analysis.article_starts, analysis.counts.starts,
        analysis.starts, analysis.ends, forms, n, tf, title, early,
    )  # fmt: skip
    return {
        "title": title,
        "kind": kind,
        "early": early,
        "whole": news.contexts / n * (1 - NAME_PIECE_DISCOUNT * (in_names / n) ** 2),
        # Other articles repeat a word that they are about. A new word is taken to occur twice.
        "topical": np.sqrt(np.sqrt(np.maximum(cf - n + 4, 2) / (2 * df + 2))),
    }


@compiled
def _weigh_kinds(forms: Forms, sizes: Ints, idf: Floats, kind: Floats) -> None:
    for entry, form in enumerate(forms):
        factor = _KINDS[form]
        if sizes[entry] == 1 and form < Form.WORK.value:
            factor = 0
        if sizes[entry] == 2:
            factor *= SHORT_FACTOR
        rarity = min(idf[entry] / RARE_IDF, 1)
        factor *= rarity**3 if form <= Form.NOUN.value else sqrt(rarity)
        if form == Form.NAME.value and idf[entry] < UBIQUITOUS_IDF:
            factor *= UBIQUITOUS_FACTOR
        kind[entry] = factor


@compiled
def _weigh_places(
    codes: Codes,
    folded: Codes,
    article_starts: Ints,
    bounds: Ints,
    starts: Ints,
    ends: Ints,
    forms: Forms,
    n: Ints,
    tf: Floats,
    title: Floats,
    early: Floats,
) -> None:
    """An article has the entries between two `bounds`."""
    last_title = np.zeros(_SLOTS, np.int32)  # that had each character, counting from 1
    for row, start in enumerate(article_starts):
        body = start
        while codes[body] != _NEWLINE:
            last_title[folded[codes[body]] % _SLOTS] = row + 1
            body += 1
        for entry in range(bounds[row], bounds[row + 1]):
            first, end = starts[entry], ends[entry]
            if first < body:
                title[entry] = _IN_TITLE[forms[entry]]
                early[entry] = 1 / (1 + (first - start) / EARLY_IN_TITLE)
                continue
            echoed = 0
            for place in range(first, end):
                echoed += last_title[folded[codes[place]] % _SLOTS] == row + 1
            echo = 1 + ECHO_BONUS * (echoed / (end - first)) ** 2
            dwelt_on = sqrt(tf[entry]) * 2 * n[entry] / (n[entry] + 2)
            title[entry] = dwelt_on * (echo if body > start else UNTITLED_FACTOR)
            if _ENUMERATION in (codes[first - 1], codes[end]):
                title[entry] *= ITEM_FACTOR
            half = EARLY_IN_BODY if body > start else EARLY_UNTITLED
            early[entry] = 1 / (1 + (first - body - 1) / half)

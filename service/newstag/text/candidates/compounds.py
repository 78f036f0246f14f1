"""Several words that name one thing: 北岭科技大学, 量子芯片, Mate 20 Pro, 5号线."""

import numpy as np

from newstag.datatypes.forms import Form
from newstag.datatypes.matrix import Bools
from newstag.text.arrays.characters import HAN
from newstag.text.arrays.search import Search
from newstag.text.candidates.patterns import Pattern, Patterns
from newstag.text.candidates.roles import (
    BODY,
    BODY_SUFFIX,
    CAPITALS,
    CHARACTER,
    CODE,
    COLLEGE,
    COUNT,
    COUNTED,
    DASHED,
    DIGITS,
    DIRECTION,
    LATIN,
    MARK,
    MODEL,
    MODIFIER,
    NAME,
    NAMES,
    NATIONAL,
    NOUN,
    NUMERAL,
    OF_A_BODY,
    PERSON,
    POSTED,
    PREFIX,
    RARE_NOUN,
    SOLID,
    SOUND,
    SPECIFIC,
    SUFFIX,
    VERB,
    WORD,
    find_roles,
)  # fmt: skip
from newstag.text.candidates.vocabulary import vocabulary
from newstag.text.candidates.words import Spans, Words
from newstag.text.news.tokens import Text

_ATTESTED = -17  # the logarithm of the probability of a word that cutword counted at least twice
_HEAD, _OPENS, _PROPER = NOUN | SUFFIX, SOLID | MODIFIER, NAME | PERSON
_SHORT = {"words": 3, "characters": 8}

# A form, the occurrences that the article must have, and a pattern. A later rule overrules.
_OF_WORDS = [
    (Form.NONE, 0, Pattern(WORD, WORD, WORD, characters=12)),  # if the vocabulary has it
    (Form.LOOSE, 3, Pattern(VERB, 0, _HEAD)),  # 照顾残疾
    (Form.LOOSE, 3, Pattern(NOUN & ~NAMES, 0, VERB)),
    (Form.LOOSE, 3, Pattern(PERSON, 0, SPECIFIC)),
    (Form.LOOSE, 2, Pattern(NOUN | MODIFIER | PREFIX, NOUN, _HEAD, NOUN, **_SHORT)),  # 中国海拔
    (Form.COMPOUND, 2, Pattern(_OPENS, SOLID, SUFFIX, **_SHORT)),  # 假球案
    (Form.COMPOUND, 2, Pattern(_OPENS | PREFIX, SOLID, SOLID, NAME | SPECIFIC, **_SHORT)),
    (Form.COMPOUND, 2, Pattern(_PROPER, 0, _PROPER, **_SHORT)),
    (Form.LONG_NAME, 2, Pattern(_PROPER | SPECIFIC, MODEL, MODEL)),  # 宝马X5
]
# These bind their words, which are mere pieces there.
_OF_PIECES = [
    (Form.COINAGE, 3, Pattern(DIGITS, 0, COUNTED)),  # 12港人
    (Form.COINAGE, 3, Pattern(DIGITS, MARK, _HEAD, MARK, words=3)),  # 5号线
    (Form.COINAGE, 3, Pattern(COUNT, 0, RARE_NOUN, characters=4)),  # 三只白鹭
    (Form.LONG_NAME, 1, Pattern(_PROPER | RARE_NOUN, NUMERAL, MARK, NUMERAL)),  # 嫦娥六号
    (Form.LONG_NAME, 3, Pattern(CHARACTER, MODEL, MODEL)),  # 歼20
    (Form.LONG_NAME, 2, Pattern(LATIN, MODEL, MODEL)),
    (Form.LONG_NAME, 1, Pattern(DASHED, 0, MODEL)),  # 歼-20
    (Form.LONG_NAME, 1, Pattern(LATIN, CAPITALS | CODE, CAPITALS | CODE, words=3)),  # iPhone 16 Pro
    (Form.PERSON, 1, Pattern(DASHED, 0, SOUND, _PROPER)),  # 让-皮埃尔
    (Form.COMPOUND, 2, Pattern(_OPENS, OF_A_BODY, BODY | BODY_SUFFIX, words=3)),  # 中心医院
    (Form.LONG_NAME, 2, Pattern(NAMES | PERSON | NATIONAL, OF_A_BODY, BODY_SUFFIX, words=4)),
    (Form.LONG_NAME, 2, Pattern(PERSON | MODIFIER | NATIONAL, OF_A_BODY, BODY)),  # 郑和公园
    (Form.LONG_NAME, 1, Pattern(NAMES | POSTED, OF_A_BODY, BODY)),  # 北岭科技大学
    (Form.LONG_NAME, 1, Pattern(DIRECTION, OF_A_BODY, COLLEGE)),  # 南方医科大学
]
_RULES = _OF_WORDS + _OF_PIECES
_PATTERNS = Patterns([pattern for *_, pattern in _RULES])
_FORMS, _LEAST = np.array([rule[:2] for rule in _RULES], dtype=np.uint8).T.copy()
_WITH_A_VERB = 1  # the last rule that leaves a listed noun in doubt


def find_compounds(text: Text, words: Words, search: Search) -> tuple[Spans, Bools]:
    """Every place that has a compound which occurs among `words`, and which bind their words."""
    runs = _PATTERNS.find(words, *find_roles(text, words))
    rules = np.frexp(runs.fits)[1] - 1  # the highest bit
    forms, least, binds = _FORMS.take(rules), _LEAST.take(rules), rules >= len(_OF_WORDS)

    # cutword's nouns include turns of phrase, so their words must fit too.
    facts = vocabulary().look_up(text.hasher(runs.starts, runs.ends))
    known = (rules > _WITH_A_VERB) & (facts.forms >= Form.OFFICE.value)
    known = (known & (facts.log_p > _ATTESTED)) | (facts.forms >= Form.SUBJECT.value)
    known &= facts.is_recent & (words.forms.take(runs.firsts) != Form.NUMBER.value)
    known |= facts.is_listed
    known &= (forms != Form.LONG_NAME.value) | (facts.forms >= Form.SUBJECT.value) | facts.is_listed
    listed = np.where(facts.forms == Form.NOUN.value, np.uint8(Form.THING), facts.forms)
    forms, least = np.where(known, listed, forms), np.where(known, 1, least)
    solid = (listed >= Form.SUBJECT.value) | (listed == Form.OFFICE.value)
    binds = np.where(known, solid | (facts.is_listed & (listed == Form.THING.value)), binds)

    (kept,) = least.nonzero()
    kept = kept[np.argsort(least.take(kept), kind="stable")]  # of equal texts, the first counts
    firsts, forms, least, binds = runs.firsts[kept], forms[kept], least[kept], binds[kept]
    spans = words.rows.take(firsts), runs.starts.take(kept), runs.ends.take(kept)
    (starts, ends, sought), n = search.find(*spans)

    # The first sentence often repeats the headline, verbs and all.
    in_title = words.in_title.take(firsts)
    forms[(forms == Form.COMPOUND.value) & (n == 2) & in_title] = Form.LOOSE
    is_guess = (n < least) & (least == 2) & (runs.lasts.take(kept) - firsts == 1) & in_title
    forms[is_guess], binds[is_guess] = Form.GUESS, False
    found = ((n >= least) | is_guess).take(sought)
    for edge in (starts, ends):  # not the Mate 2 of Mate 20
        found &= np.minimum(text.classes.take(edge - 1), text.classes.take(edge)) <= HAN
    return Spans(starts, ends, forms.take(sought)).only(found), binds.take(sought[found])

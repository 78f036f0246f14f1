"""What a term would be as a keyword."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from newstag.datatypes.matrix import Bools

Forms = NDArray[np.uint8]


class Form(IntEnum):
    """A term that one article has in two forms gets the higher one."""

    NONE = 0  # grammar, an idiom, or a phrase that nothing vouches for
    WORD = 1  # a dictionary word that has not been looked up yet
    NUMBER = 2
    CHARACTER = 3  # a single one, that is mostly part of a word
    GUESS = 4  # seen once, in a headline: only other articles can tell whether it is a word
    MODIFIER = 5
    VERB = 6
    OFFICE = 7  # 副主席, 教练
    GENERIC = 8  # a noun that any article might have: 公司, 原因
    LOOSE = 9  # a repeated string that may be a piece of a sentence: 照顾残疾
    ACTION = 10  # a word that may be a verb or a noun
    COMPOUND = 11  # nouns that the article repeats together: 量子芯片
    NOUN = 12
    THING = 13  # a concrete noun, or a compound that is in use: 湿疹, 实体经济
    SUBJECT = 14  # a listed subject of news: 疫苗, 裁员
    LATIN = 15
    QUOTED = 16  # “双减”
    COINAGE = 17  # a word that no dictionary has: 复必泰
    LONG_NAME = 18  # of a body or a model, in several words: 北岭科技大学, Mate 20 Pro
    NAME = 19
    PERSON = 20
    WORK = 21  # a title in 《》
    USER = 22  # from the user's dictionary or synonyms


def any_of(*forms: Form) -> Bools:
    """A table to look forms up in."""
    return np.isin(np.arange(len(Form)), forms)

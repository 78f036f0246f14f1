"""Cues only save time: with every rule tried on every line, the results are the same."""

import re
import sys
from random import Random
from re import _parser

import pytest

from newstag.datatypes.analysis import MAX_ANALYSED_CHARACTERS
from newstag.datatypes.article import Article
from newstag.text.clean import credits, cues, furniture, notices
from newstag.text.clean.cleaning import clean
from newstag.text.clean.cues import Lines
from newstag.text.clean.trimming import clean_and_trim, trim

EVERY_CUE = 2**32 - 1
NEWS = "青岚水库除险加固工程昨日通过验收，大坝加高两米。"
FILLER = "张王明山 a3"
CATEGORIES = {"DIGIT": "12", "SPACE": " \u3000", "WORD": "张山a", "NOT_WORD": "【】：*"}
SETTINGS = ["{}", "（{}）", NEWS + "{}", "{}" + NEWS, f"{NEWS}\n{{}}", f"\u3000{{}}\n{NEWS * 20}"]


def example(parsed, random):
    """Some text that a parsed pattern is likely to match."""
    text = ""
    for kind, value in parsed:
        match kind.name:
            case "LITERAL":
                text += chr(value)
            case "RANGE":
                text += chr(random.randint(*value))
            case "CATEGORY":
                text += random.choice(CATEGORIES.get(value.name.removeprefix("CATEGORY_"), "山"))
            case "IN" if value[0][0].name != "NEGATE":
                text += example([random.choice(value)], random)
            case "IN" | "ANY" | "NOT_LITERAL":
                text += random.choice(FILLER)
            case "BRANCH":
                text += example(random.choice(value[1]), random)
            case "SUBPATTERN" | "ASSERT" if kind.name == "SUBPATTERN" or random.random() < 0.5:
                text += example(value[-1], random)
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                times = min(value[0] + random.choice([0, 0, 1, 2]), value[1], 20)
                text += "".join(example(value[2], random) for _ in range(times))
    return text


@pytest.fixture(scope="module")
def articles():
    """Examples of every pattern that the rules have, more of the longer ones."""
    random, made = Random(0), []
    for name in sorted(name for name in sys.modules if name.startswith("newstag.text.clean.")):
        for rule in vars(sys.modules[name]).values():
            if isinstance(source := getattr(rule, "pattern", None), str):
                parsed = _parser.parse(source, rule.flags & ~re.U)
                for _ in range(20 + len(source)):
                    made.append(
                        Article("", random.choice(SETTINGS).format(example(parsed, random)))
                    )
    return made


@pytest.fixture(scope="module")
def without_cues(articles):
    def scan(units, found, *trie):
        found[:] = EVERY_CUE
        return EVERY_CUE

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cues, "_scan", scan)
        return list(map(clean_and_trim, articles))


def differing(articles, expected):
    pairs = zip(articles, expected, strict=True)
    return (article.content for article, result in pairs if clean_and_trim(article) != result)


def test_no_cue_is_too_narrow(articles, without_cues):
    assert list(differing(articles, without_cues)) == []


@pytest.mark.parametrize("word", ["纠错", "执笔", "延伸阅读", "文[责責]", "提供"])
def test_a_word_missing_from_a_cue_would_be_noticed(articles, without_cues, word):
    narrower = [tuple(part.replace(word, "") for part in parts) for parts in cues._declared]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cues, "_declared", narrower)
        trie = cues._trie.__wrapped__()
        patch.setattr(cues, "_trie", lambda: trie)
        assert any(differing(articles, without_cues))


def test_a_cue_is_found_on_its_own_lines_in_either_script_and_case():
    lines = Lines(f"{NEWS}\n責任編輯：李某\n\n😀\nPHOTO: Jane Roe\n编\n辑")
    assert lines.having(credits._LINE_CUE) == [4, 1]


def test_an_opening_cue_counts_up_to_the_first_chinese_character():
    assert Lines("【1】延伸阅读\n另见延伸阅读").having(furniture._HEADING_CUE) == [0]


def test_a_changed_line_gets_the_cues_of_its_new_text():
    lines = Lines(f"{NEWS}\n版 权")
    assert lines.having(notices._CUE) == []
    lines.put(1, "版权")
    assert lines.having(notices._CUE) == [1]


def test_one_scan_gives_what_two_do(articles):
    for article in articles[::10]:
        assert clean_and_trim(article) == (clean(article), trim(clean(article)))


def test_a_long_article_is_cleaned_whole_and_trimmed_by_its_beginning():
    cleaned, trimmed = clean_and_trim(Article("水库验收", NEWS * 5000))
    assert cleaned.body == NEWS * 5000
    assert trimmed.body == cleaned.body[: MAX_ANALYSED_CHARACTERS - 4]

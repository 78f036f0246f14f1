"""Stored class sums were made with rjieba's cuts, so ours must be the same."""

import json
from importlib.resources import files
from itertools import pairwise
from random import Random

import pytest
import rjieba
from hypothesis import given, settings
from hypothesis import strategies as st

from newstag.text.arrays.characters import HAN, encode, tables
from newstag.text.lists.wordlists import Entry
from newstag.text.news.segmenter import Segmenter

# Repeats give cuts of equal probability. 㐀 and 𠀀 are in no word.
CHARACTERS = "哈哈哈好好学习天天向上中国人民大研究生命起源的一二〇年㐀𠀀，"


def cut(text, entries=()):
    codes = encode(text + "\n").copy()
    bounds = Segmenter(list(entries)).bounds(codes, tables().classes[codes])
    return [text[start:end] for start, end in pairwise(bounds[:-1].tolist())]


def test_the_samples_are_cut_as_rjieba_cuts_them():
    lines = files("newstag.samples").joinpath("train.jsonl").read_text("utf-8").splitlines()
    text = "".join(json.loads(line)["content"] for line in lines)
    text = "".join(one if tables().classes[ord(one)] == HAN else "，" for one in text)
    assert cut(text) == rjieba.cut(text, False)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(CHARACTERS, max_size=30))
def test_any_chinese_text_is_cut_as_rjieba_cuts_it(text):
    assert cut(text) == rjieba.cut(text, False)


def test_equally_likely_cuts_are_decided_as_in_rjieba():
    chance = Random(0)
    runs = (chance.choices(chance.sample("娜寅哈好天妈星", 2), k=40) for _ in range(3000))
    text = "，".join(map("".join, runs))
    assert cut(text) == rjieba.cut(text, False)


@pytest.mark.parametrize(
    ("word", "count"),
    [("生命起源", None), ("究生", None), ("究生命", 90_000), ("研究", 0), ("㐀的", 1)],
)
def test_an_added_word_has_the_effect_that_it_has_in_rjieba(word, count):
    theirs, text = rjieba.Jieba(), "研究生命起源，究生，㐀的"
    theirs.add_word(word, count, None)
    assert cut(text, [Entry(word, count, None)]) == theirs.cut(text, False)
    assert cut(text) == rjieba.cut(text, False)

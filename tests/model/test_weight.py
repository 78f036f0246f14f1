from math import exp, log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstag.datatypes.article import Article
from newstag.datatypes.counts import TermTotals
from newstag.model.keywords.weight import weigh, weights_of
from newstag.settings import TaggingSettings
from tests.model import reference_weight as reference
from tests.text.support import analyse, entries, totals_of

WORDS = st.sampled_from(sorted(reference.KINDS))
PARAGRAPHS = st.lists(st.lists(WORDS, min_size=1, max_size=8), min_size=1, max_size=4)
CORPORA = st.lists(st.tuples(st.lists(WORDS, max_size=3), PARAGRAPHS), min_size=1, max_size=6)
PAPER, NEWS = TaggingSettings(profile="paper"), TaggingSettings()


def test_the_worked_example():
    texts = ["港口，港口，增长。\n码头。\n轮船。", "轮船，下降。"]
    analysis = analyse([Article("", text) for text in texts], profile="paper")
    weights = weigh(analysis, totals_of(analysis), PAPER).weight
    assert {term: round(weights[entry], 3) for term, entry in entries(analysis).items()} == {
        "港口": 0.771,  # 2/5 · ln(3/1) · 2/(1 + e^-1) · 1.2
        "增长": 0.274,  # 1/5 · ln(3/1) · 2/(1 + e^-0.5), a verb
        "码头": 0.274,  # the same: a noun, but in the middle
        "轮船": 0.097,  # 1/5 · ln(3/2) · 1 · 1.2
    }


@pytest.mark.parametrize("profile", ["paper", "news"])
@settings(derandomize=True, deadline=None, max_examples=60)
@given(CORPORA, st.floats(1, 2))
def test_the_batched_weights_are_those_of_the_plain_formulas(profile, corpus, position_weight):
    articles = [Article("、".join(title), reference.text_of(body)) for title, body in corpus]
    analysis = analyse(articles, profile=profile)
    chosen = TaggingSettings(profile=profile, position_weight=position_weight)
    weights = weigh(analysis, totals_of(analysis), chosen).weight

    background = None
    if profile == "news":
        background = dict(
            zip(analysis.apart().counts.terms, analysis.news.background_idf, strict=True)
        )
    else:
        corpus = [([], body) for _, body in corpus]
    words = [title + [word for line in body for word in line] for title, body in corpus]
    for row, (title, body) in enumerate(corpus):
        found = {term: weights[entry] for term, entry in entries(analysis, row).items()}
        expected = reference.weights(title, body, words, position_weight, background)
        assert found == pytest.approx(expected)


def test_a_word_in_every_article_keeps_half_of_its_background_idf():
    analysis = analyse([Article("", "肺炎")])
    everywhere = np.array([100_000])
    factors = weigh(analysis, TermTotals(100_000, everywhere, everywhere), NEWS)
    assert factors.idf[0] == analysis.news.background_idf[0] / 2 > 3


def test_a_common_word_has_a_lower_background_idf_than_an_unknown_one():
    analysis = analyse([Article("", "中国，zzyzx")])
    idf = dict(zip(analysis.apart().counts.terms, analysis.news.background_idf, strict=True))
    assert idf == pytest.approx({"中国": 3.03, "zzyzx": 11.95}, abs=0.01)


def test_a_part_is_discounted_by_how_few_neighbours_it_has():
    analysis = analyse([Article("", "光子芯片。光子芯片。芯片。芯片。")])
    whole = weigh(analysis, totals_of(analysis), NEWS).other["whole"]
    found = {term: whole[entry] for term, entry in entries(analysis).items()}
    assert found == pytest.approx({"光子芯片": 1, "光子": 1 / 2, "芯片": 3 / 4})


def test_a_huge_mean_does_not_overflow():
    analysis = analyse([Article("", "港口")], profile="paper")
    with np.errstate(over="raise"):
        weight = weigh(analysis, TermTotals(2, np.array([2]), np.array([10**6])), PAPER).weight
    assert 0 < weight[0] < log(3 / 2) * exp(-600)


def test_an_item_of_a_list_in_the_body_is_weaker():
    analysis = analyse([Article("通知", "港口，芯片"), Article("通知", "港口、芯片")])
    title = weigh(analysis, totals_of(analysis), NEWS).other["title"]
    alone, listed = (title[entries(analysis, row)["芯片"]] for row in (0, 1))
    assert listed == pytest.approx(0.6 * alone)


def test_a_large_batch_is_weighed_in_parts_with_the_same_result():
    texts = ["港口的吞吐量增长，港口、码头都很忙。", "", "轮船抵达港口。\n码头工人卸货。"]
    articles = [Article(f"第{n}座港口" * (n % 2), texts[n % 3]) for n in range(450)]
    analysis = analyse(articles).take(range(449, -1, -1))
    totals = totals_of(analysis)
    assert (
        weights_of(analysis, totals, NEWS).tolist() == weigh(analysis, totals, NEWS).weight.tolist()
    )

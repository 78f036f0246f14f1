"""Scores, the cut, and what the counts of other articles add."""

from itertools import pairwise

import pytest

from newstag.datatypes.article import Article
from newstag.model.keywords import find_keywords, published
from newstag.model.keywords.score import ODDS, POWER, RIVALS_AT_LEAST, RIVALS_IF_SHORT
from newstag.settings import TaggingSettings
from tests.text.support import analyse, totals_of

ARTICLE = Article("央行下调存款利率", "多家银行随后宣布调整。业内认为，贷款成本可能继续下降。")


def tagged(articles, **given):
    analysis = analyse(articles, **given)
    return published(find_keywords(analysis, totals_of(analysis), TaggingSettings(**given)))


def test_a_score_follows_its_formula():
    [[first, second]] = tagged([Article("疫苗", "疫苗，口罩。")], min_score=0)
    length = 3
    rivals = first["weight"] + second["weight"] + RIVALS_AT_LEAST + RIVALS_IF_SHORT / length
    odds = ODDS * (second["weight"] * (length / rivals) ** 0.5) ** POWER
    assert second["score"] == pytest.approx(odds / (1 + odds), abs=1e-4)


def test_without_a_cut_the_list_is_full_and_scores_fall_with_the_weights():
    [found] = tagged([ARTICLE], min_score=0, top_k=8)
    assert len(found) == 8
    for better, worse in pairwise(found):
        assert 1 > better["score"] >= worse["score"] > 0
        assert better["weight"] >= worse["weight"]


@pytest.mark.parametrize("given", [{}, {"min_score": 0.3}, {"min_score": 1}])
def test_the_cut_only_takes_the_end_off_the_list(given):
    [full], [found] = tagged([ARTICLE], min_score=0, top_k=8), tagged([ARTICLE], top_k=8, **given)
    assert found == [one for one in full if one["score"] >= TaggingSettings(**given).cut()]
    assert len(found) < len(full)


def test_the_paper_profile_has_no_scores_and_no_cut():
    [found] = tagged([ARTICLE], profile="paper", min_score=1)
    assert len(found) == 5
    assert not any("score" in one for one in found)


def test_a_coinage_in_a_bare_headline_comes_out_whole_once_other_headlines_have_it():
    headlines = [
        Article(f"萝卜刀{rest}", "") for rest in ("走红", "被禁售", "引发担忧", "有多危险")
    ]
    alone, *_ = tagged(headlines[:1])
    among_others, *_ = tagged(headlines)
    assert "萝卜刀" not in [one["term"] for one in alone]
    assert [one["term"] for one in among_others] == ["萝卜刀"]

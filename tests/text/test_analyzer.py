"""What holds for any text, in both profiles."""

import tracemalloc
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstag.datatypes.analysis import MAX_ANALYSED_CHARACTERS, MAX_TERM_LENGTH
from newstag.datatypes.article import Article
from newstag.model.keywords import find_keywords
from newstag.model.keywords.weight import weigh
from newstag.settings import TaggingSettings
from newstag.text import build_analyzer
from newstag.text.analyzer import Analyzer
from newstag.text.arrays import joined
from newstag.text.news.profile import NewsProfile
from tests.text.support import analyse, entries, totals_of, write_lines

KINDS_OF_FRAGMENT = (
    "港口|芯片|增长|骆|望|舒|和|的|说|克|斯|沃斯科|半導體|欧阳|歼|年|A|股|C|App|it|19|5G|3.5",
    "·|．|.|-|+|#|'|&|;|%|。|，|《|》|《海边》|（|）|记者|编辑：|版权所有|www.|.com|@|://",
    "<|>|<p>|</p>|<script>|</script>|<!--|-->|<b a='|<table>|<frameset>|&nbsp|&#0;|&lt;",
    " |\n|\r|\u3000\u3000|\ue40c|\x00|\ud800|&#xD800;|İ|ß|😀|\u0301",
)
FRAGMENTS = "|".join(KINDS_OF_FRAGMENT).split("|")
TEXTS = st.lists(
    st.sampled_from(FRAGMENTS) | st.sampled_from(FRAGMENTS[:12]) | st.characters(codec=None),
    max_size=40,
).map("".join)
BATCHES = st.lists(st.builds(Article, TEXTS, TEXTS, st.none()), max_size=4)
seeded = settings(derandomize=True, deadline=None, max_examples=80)


@pytest.fixture(scope="module", params=["news", "paper", "news with word lists"])
def setup(request, tmp_path_factory):
    chosen = {"profile": request.param.split()[0]}
    if "lists" in request.param:
        folder = tmp_path_factory.mktemp("lists")
        chosen["user_dict"] = write_lines(
            folder / "words", ["骆望", "C App", ".com", "港口·克", "斯"]
        )
        chosen["stopwords"] = write_lines(folder / "stop", ["芯片", "望舒"])
    return TaggingSettings(**chosen), build_analyzer(TaggingSettings(**chosen))


def describe(analysis, row):
    columns = [analysis.counts.values, analysis.kinds, analysis.prominent]
    if news := analysis.news:
        columns += [news.in_title, news.depth, news.forms, news.in_names, news.contexts]
    return analysis.fingerprints[row], {
        term: (analysis.spelling(entry), *(column[entry] for column in columns))
        for term, entry in entries(analysis, row).items()
    }


@seeded
@given(BATCHES)
def test_any_text_gives_well_formed_terms_and_keywords(setup, articles):
    chosen, analyzer = setup
    analysis = analyzer.analyze(articles)
    counts = analysis.counts

    assert len(counts) == len(analysis.fingerprints) == len(articles)
    assert len(set(counts.terms)) == len(counts.terms) == len(set(counts.columns.tolist()))
    assert all(0 < len(term.encode().decode()) <= MAX_TERM_LENGTH for term in counts.terms)
    for entry, column in enumerate(counts.columns):
        assert analyzer.fold(analysis.spelling(entry)) == counts.terms[column]
    weights = weigh(analysis, totals_of(analysis), chosen).weight
    assert np.isfinite(weights).all()
    assert (find_keywords(analysis, totals_of(analysis), chosen).weights > 0).all()


@seeded
@given(BATCHES)
def test_an_article_is_analysed_the_same_in_any_batch(setup, articles):
    _, analyzer = setup
    alone = [describe(analyzer.analyze([article]), 0) for article in articles]
    together = analyzer.analyze(articles)
    with patch.object(joined, "_CHARACTERS", 20):
        backwards = analyzer.analyze(articles[::-1])

    assert [describe(together, row) for row in range(len(articles))] == alone
    assert [describe(backwards, row) for row in range(len(articles))] == alone[::-1]


@seeded
@given(BATCHES)
def test_articles_taken_from_a_batch_or_set_apart_keep_their_analysis(setup, articles):
    _, analyzer = setup
    together = analyzer.analyze(articles)
    rows = list(range(len(articles)))[::-2]
    taken, apart = together.take(rows), together.apart()

    expected = [describe(together, row) for row in rows]
    assert [describe(taken, row) for row in range(len(rows))] == expected
    assert set(taken.counts.terms) == {term for _, terms in expected for term in terms}
    assert [describe(apart, row) for row in rows] == expected
    assert len(apart.counts.terms) == len(apart.counts.columns)


def test_only_the_beginning_of_a_huge_article_is_analysed():
    body = "港口。" + "。" * MAX_ANALYSED_CHARACTERS + "码头。"
    analysis = analyse([Article("", body)])
    assert (analysis.counts.terms, analysis.cleaned[0].body) == (["港口"], body)


def test_a_batch_is_cut_short_once_it_has_too_many_entries():
    articles = [Article("", f"港口，码头，w{number}") for number in range(10)]
    with patch.object(joined, "_CHARACTERS", 1):
        analysis = Analyzer(NewsProfile([], [])).analyze(articles, most_entries=7)
    assert analysis.fingerprints == analyse(articles[:3]).fingerprints


def test_a_name_does_not_reach_into_the_next_article():
    articles = [Article("", "沈和"), Article("光", "")]
    assert describe(analyse(articles), 0) == describe(analyse(articles[:1]), 0)


def test_a_batch_of_more_headlines_than_fit_in_a_group_keeps_them_apart():
    counts = analyse([Article("港口", "")] * 5000).counts
    assert counts.values.tolist() == [1] * 5000


# Quadratic time would run into the suite's timeout at this size.
@pytest.mark.parametrize("profile", ["news", "paper"])
@pytest.mark.parametrize("unit", ["a", "哈", ".", "·", "<div>", "<!--", '<a b="', "&", "（", "a."])
def test_a_long_repetition_is_analysed(unit, profile):
    text = "港口。" + unit * (150_000 // len(unit.encode()))
    assert "港口" in analyse([Article("", text)], profile=profile).counts.terms


def test_ever_new_words_leave_nothing_behind():
    analyzer = build_analyzer(TaggingSettings())
    analyzer.analyze([Article("", "warm up")])
    tracemalloc.start()
    for batch in range(5):
        analyzer.analyze([Article("", " ".join(f"w{batch}x{word}" for word in range(5000)))])
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 200_000

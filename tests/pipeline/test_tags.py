import subprocess
import sys
from random import Random

import pytest

from newstag.datatypes.article import Article
from newstag.datatypes.tables import Table
from newstag.evaluation.explanation import explain_article
from newstag.model.fit import encode_fit
from newstag.model.tags import fit_tags, intake
from newstag.pipeline import Pipeline
from newstag.pipeline.fitting.material import StoredMaterial
from newstag.pipeline.learning.mends import Mends
from newstag.settings import Settings
from tests.pipeline.newsroom import CITIES, SLOGAN, STORIES, article, articles, untagged

LEARNED, NEW = articles(150), articles(30, first=1000)
BRIEFS = [Article(f"简讯{number}", "今日简讯：航班恢复。") for number in range(60)]


def taught(tagged, **settings):
    pipeline = Pipeline(Settings(**settings))
    pipeline.train(tagged)
    pipeline.refit()
    return pipeline


def keywords(pipeline, given):
    return [result["keywords"] for result in pipeline.enrich(untagged(given), count=False)]


def terms(pipeline, given):
    return [{keyword["term"] for keyword in own} for own in keywords(pipeline, given)]


def arrays(pipeline):
    store = pipeline.store
    return fit_tags(StoredMaterial(pipeline.settings, store, Mends.read(store), pipeline.analyzer))


@pytest.fixture(scope="module")
def pipeline():
    return taught(LEARNED)


def test_it_learns_what_editors_choose_what_they_never_do_and_which_tags_exist(pipeline):
    before = set().union(*terms(taught(untagged(LEARNED)), NEW))

    assert len(before & set(CITIES)) > 5
    assert SLOGAN not in before
    assert terms(pipeline, NEW) == [set(one.keywords) - STORIES.keys() for one in NEW]


def test_a_tag_that_is_no_term_has_a_key_and_no_weight(pipeline):
    [own] = keywords(pipeline, [article(1001)])

    assert (SLOGAN, SLOGAN, 0) in [(one["term"], one["key"], one["weight"]) for one in own]


def test_a_tag_in_the_text_is_spelled_as_the_article_does():
    def with_slogan(one, written):
        return one._replace(content=one.content.replace(SLOGAN, written))

    tagged = [
        with_slogan(one, "两个一百")._replace(
            keywords=tuple(tag.replace(SLOGAN, "两个一百") for tag in one.keywords)
        )
        for one in LEARNED
    ]

    assert "兩個一百" in terms(taught(tagged), [with_slogan(article(1001), "兩個一百")])[0]


def test_a_tag_is_put_together_from_pieces_only_for_its_own_story():
    def on_fire(number, *tags):
        body = f"北嶺的林場有{number}人撤離。\n消防員說，山火燒過了林場，直升機還在滅火。"
        return Article("林場起火，消防員趕到", body, keywords=tags)

    pipeline = taught([*LEARNED, *(on_fire(number, "北岭山火") for number in range(40))])
    other = article(1000)._replace(content=article(1000).content + "北嶺沒有山火。")

    [own], unrelated = keywords(pipeline, [on_fire(99), other])

    assert (own["term"], own["key"], own["weight"]) == ("北嶺山火", "北岭山火", 0)
    assert "北岭山火" not in {one["key"] for one in unrelated}
    first = explain_article(pipeline.previewer, on_fire(98))["candidates"][0]
    assert (first["term"], first["n"], first["editors"]["chosen"]) == ("北嶺山火", 0, 40)


@pytest.mark.parametrize(
    ("title", "content", "name"),
    [
        ("王菲菲夺得冠军", "王菲菲昨天夺冠。教练说，王菲菲很努力，大家都喜欢王菲菲。", "王菲菲"),
        ("冠军诞生", "选手王菲菲昨天夺冠。教练说，王菲菲很努力，大家都喜欢王菲菲。", "王菲菲"),
        ("王菲菲夺得射击冠军", "王菲菲今天夺得射击冠军。王菲菲说很开心。", "王菲菲"),
        ("王菲菲见到了王菲", "王菲昨天献唱。歌迷说，王菲很努力，大家都喜欢王菲。", "王菲"),
    ],
)
def test_a_tag_is_not_cut_out_of_another_name(title, content, name):
    singer = [
        Article("王菲开演唱会", f"王菲唱了{number}首歌，歌迷喜欢王菲。", keywords=("王菲",))
        for number in range(8)
    ]

    [own] = terms(taught([*LEARNED, *singer]), [Article(title, content)])

    assert name in own
    assert ("王菲" in own) == (name == "王菲")


def test_an_article_on_another_subject_keeps_its_own_and_gets_none_of_the_tags(pipeline):
    other = Article("关于足球的消息", "足球引起了大家的注意。\n有人问起球场，也有人说到了足球。")

    assert terms(pipeline, [other]) == [{"足球"}]


def test_scores_are_the_chances_that_editors_choose_a_term():
    def fickle(tagged):
        return [
            one._replace(keywords=(*one.keywords, one.title[:2]))
            if Random(f"mood {one.content}").random() < 0.4
            else one
            for one in tagged
        ]

    found = keywords(taught(fickle(articles(400)), min_score=0.01), NEW)

    scores = [one["score"] for own in found for one in own if one["term"] in CITIES]
    assert len(scores) == len(NEW)
    assert sum(scores) / len(scores) == pytest.approx(0.4, abs=0.07)


def test_an_article_keeps_its_best_keyword_unless_a_cut_is_given():
    seldom = [
        one._replace(keywords=one.keywords[:1] if number % 11 == 0 else (f"第{number}期",))
        for number, one in enumerate(articles(300))
    ]
    pipeline = taught([*seldom, *(one._replace(keywords=("简讯",)) for one in BRIEFS)])

    found = keywords(pipeline, NEW)

    assert {len(own) for own in found} <= {0, 1}
    assert sum(own[0]["score"] < 0.2 for own in found if own) > 10
    strict = keywords(Pipeline(Settings(min_score=0.2), pipeline.store), NEW)
    assert strict == [[one for one in own if one["score"] >= 0.2] for own in found]


@pytest.mark.parametrize(
    "tags_of",
    [
        lambda number: (f"专题{number}", f"第{number}期"),
        lambda number: ("北岭日报",),
        lambda number: ("，", "\x1b", "长" * 100),
    ],
    ids=["unforeseeable", "the site's name", "unfit"],
)
def test_tags_that_teach_nothing_leave_the_keywords_as_they_were(tags_of):
    tagged = [one._replace(keywords=tags_of(number)) for number, one in enumerate(LEARNED)]

    assert keywords(taught(tagged), NEW) == keywords(taught(untagged(LEARNED)), NEW)


def test_a_handful_changes_nothing():
    assert arrays(taught(LEARNED[:19] + untagged(LEARNED[19:]))) == {}


def test_the_paper_profile_is_not_taught():
    assert arrays(taught(LEARNED, profile="paper")) == {}


def test_an_article_that_is_read_again_is_not_tagged_by_its_own_keywords():
    odd = Article("杭州：关于滑翔伞的消息", "滑翔伞引起了注意。\n大家都在说飞呀飞呀，飞呀飞呀。")
    twin = odd._replace(content=odd.content + "\n完。")

    def found(*tags):
        # At the end, the twin shows that the tags were learned.
        return keywords(taught([*LEARNED, odd._replace(keywords=tags)], min_score=0), [odd, twin])

    (first, first_twin), (second, second_twin) = found("飞呀飞呀", "杭州"), found("滑翔伞")

    assert first == second
    assert "飞呀飞呀" in {one["term"] for one in first_twin} - {one["term"] for one in second_twin}


def test_learned_articles_still_get_what_the_others_teach(pipeline):
    assert terms(pipeline, LEARNED[:20]) == [
        set(one.keywords) - STORIES.keys() for one in LEARNED[:20]
    ]


def test_each_article_alone_gets_what_it_would_in_a_batch_of_its_own(pipeline):
    mixed = untagged([*NEW[:4], Article("", "，。"), *LEARNED[:4], NEW[0]])

    results = pipeline.previewer.each_alone(mixed)

    assert [one["keywords"] for one in results] == [keywords(pipeline, [one])[0] for one in mixed]
    assert pipeline.enrich([]) == []


def test_the_fit_is_the_same_in_any_order_of_arrival(pipeline):
    backwards = Pipeline(Settings())
    for start in range(len(LEARNED), 0, -50):
        backwards.train(LEARNED[start - 50 : start][::-1])

    assert arrays(pipeline)
    assert encode_fit({"tags": arrays(backwards)}) == encode_fit({"tags": arrays(pipeline)})


def test_only_the_latest_examples_are_taken_in(monkeypatch):
    monkeypatch.setattr(intake, "MOST_EXAMPLES", 60)
    renamed = [one._replace(keywords=(one.title[:2],)) for one in articles(60, 500)]
    pipeline = Pipeline(Settings())
    pipeline.train(renamed)
    pipeline.train(LEARNED[:60])
    pipeline.refit()

    assert not set(CITIES) & set().union(*terms(pipeline, NEW))
    assert pipeline.tagger.tags.examples == 60


def test_tagging_goes_on_untaught_when_the_fit_is_dropped():
    pipeline = taught(LEARNED)
    assert SLOGAN in terms(pipeline, NEW[1:2])[0]

    pipeline.store.write({Table.FIT: {b"header": b""}})

    assert keywords(pipeline, NEW) == keywords(taught(untagged(LEARNED)), NEW)


@pytest.mark.parametrize(
    ("flag", "line"), [("stopwords", SLOGAN), ("synonyms", f"{SLOGAN} => 养老托育")]
)
def test_word_lists_that_are_newer_than_the_fit_have_the_last_word(pipeline, tmp_path, flag, line):
    (words := tmp_path / "words").write_text(line, encoding="utf-8")

    found = keywords(Pipeline(Settings(**{flag: words}), pipeline.store), NEW)

    assert all(found)
    assert SLOGAN not in {one["key"] for own in found for one in own}


def test_synonyms_among_the_tags_are_one_tag(tmp_path):
    (synonyms := tmp_path / "synonyms").write_text(f"{SLOGAN} => 养老托育\n", encoding="utf-8")

    [own] = keywords(taught(LEARNED, synonyms=synonyms), [article(1001)])

    assert (SLOGAN, "养老托育") in [(one["term"], one["key"]) for one in own]


def test_neither_the_fit_nor_tagging_imports_scikit_learn():
    program = """
import sys
from tests.pipeline.newsroom import articles
from newstag.pipeline import Pipeline
from newstag.settings import Settings
pipeline = Pipeline(Settings(no_seed_words=True))
pipeline.enrich(articles(60))
pipeline.enrich(articles(3, 100))
assert pipeline.tagger.tags and "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)

import opencc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstag.datatypes.article import Article, Cleaned
from newstag.model.reposts import group_reposts, sign
from newstag.model.reposts.likeness import likeness
from tests.model.stories import dismissal, prose, rates, repost, story

STORY = story(1)


def signatures(*articles):
    return sign([Cleaned(one.title, one.content) for one in articles])


def originals(*articles):
    """As indexes into the articles."""
    signed = [(row.to_bytes(16), one) for row, one in enumerate(signatures(*articles))]
    return list(map(int.from_bytes, group_reposts(signed, {}, now=1, window=9).originals))


def in_traditional(article):
    return Article(*map(opencc.OpenCC("s2t").convert, article[:2]))


@pytest.mark.parametrize(
    "copy",
    [
        STORY._replace(title="另一个标题"),
        STORY._replace(title=""),
        repost(STORY),
        Article("", STORY.content[:480]),
        STORY._replace(content=STORY.content[100:]),
        STORY._replace(content=prose(2, 100) + STORY.content),
        STORY._replace(content=STORY.content.replace("。", " ,\n")),
    ],
    ids=["headline", "no headline", "one more line", "end", "start", "preface", "punctuation"],
)
def test_a_copy_is_joined_whichever_comes_first(copy):
    assert originals(STORY, story(3), copy) == [0, 1, 0]
    assert originals(copy, STORY) == [0, 0]


def test_a_traditional_copy_has_the_same_signature():
    simplified, traditional = signatures(dismissal("张伟东"), in_traditional(dismissal("张伟东")))
    assert simplified == traditional


def test_likeness_is_about_the_jaccard_similarity_of_the_grams():
    for shared in (1400, 1700, 2000):
        body = prose(1, 2000)
        one, other = signatures(Article("", body), Article("", body[:shared]))
        assert likeness(one.sketch, other) == pytest.approx(shared / 2000, abs=0.1)


@pytest.mark.parametrize("titled", [True, False])
def test_two_officials_dismissals_are_different_news(titled):
    articles = [dismissal(name) for name in ("张伟东", "李明", "王芳", "欧阳建国")]
    articles = [one if titled else one._replace(title="") for one in articles]
    assert originals(*articles, *map(repost, articles)) == [0, 1, 2, 3] * 2


def test_two_days_exchange_rates_are_different_news():
    assert originals(rates(1), rates(2), rates(3), repost(rates(2))) == [0, 1, 2, 1]


def test_another_dateline_is_no_other_news():
    first, second = (
        rates(1)._replace(content=f"本社北京十月{day}日电{rates(1).content}") for day in (19, 20)
    )
    assert originals(first, second) == [0, 0]


@pytest.mark.parametrize("own", [0, 60])
def test_a_standing_text_does_not_join_the_stories_above_it(own):
    titles = ["熊猫幼崽首次亮相", "港口吞吐量创新高", "高校食堂推出药膳"]
    articles = [Article(one, (one * 8)[:own] + prose(0, 400)) for one in titles]
    assert originals(*articles) == [0, 1, 2]


def test_stories_with_one_long_footer_still_find_their_copies():
    articles = [Article("", prose(seed, 300) + prose(0, 300)) for seed in range(1, 41)]
    assert originals(*articles, *articles) == [*range(40)] * 2


def test_a_group_does_not_drift_from_copy_to_copy():
    text = prose(1, 3000)
    starts = range(0, 2000, 50)
    found = originals(*(Article("", text[start : start + 1000]) for start in starts))
    assert found[:3] == [0, 0, 0]
    assert all(found[original] == original for original in found)
    assert max(starts[row] - starts[original] for row, original in enumerate(found)) <= 400


def test_a_signature_is_the_one_that_is_stored():
    body = (
        "青岚水库除险加固工程3月18日通过验收，大坝加高2.5米。\n"
        "水库下游的12个乡镇将有4600万立方米灌溉用水，ＡＢ两座闸门同时启用。"
    )
    (signature,) = sign([Cleaned("青岚水库完成除险加固", body)])
    assert b"".join(signature.keys).hex() == (
        "876ea1f8f8d51fdf87f8e19a538144767a1ceda9c23c996a61a94e10d02712fb127cf8ea71d370b1de8d"
    )
    assert signature.sketch.hex() == (
        "3c00f0d000000000005710600c60d1000800000000000c007000000f0b00404080d5"
        "000000d2d0f0000a0b070060097aef000c005a40d8409f00d0060f700000000f0000"
        "00000000000000fc0000000000009200000000780000000000003200000004415e38"
        "e6325c28432754240000000000000000000000000000000000000000000000000000"
    )


def test_short_texts_have_no_signature():
    short = [Article("标题" * 30, ""), Article("", prose(1, 39)), Article("", "。" * 99 + "好")]
    assert signatures(*short) == [None] * 3


TEXT = st.text("山水田东西東0123９ａA。 \n😀𠀀", max_size=120)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.builds(Cleaned, TEXT, st.builds(str.__mul__, TEXT, st.integers(0, 6)))))
def test_a_signature_does_not_depend_on_the_rest_of_the_batch(articles):
    together = sign(articles)
    assert together == [sign([one])[0] for one in articles]
    assert all(likeness(one.sketch, one) == 1 for one in together if one)


def test_a_very_long_article_is_signed_by_its_beginning():
    body = prose(1, 50_000)
    assert originals(Article("", body), Article("", body[:30_000]), story(2)) == [0, 0, 2]

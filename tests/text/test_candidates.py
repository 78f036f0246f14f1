"""Names and compounds come out whole, and their pieces do not. The texts are invented."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newstag.datatypes.article import Cleaned
from newstag.text.arrays.characters import encode
from newstag.text.arrays.joined import JoinedArticles
from newstag.text.arrays.search import Search
from newstag.text.arrays.spans import Hasher, hash_words
from newstag.text.arrays.wordfiles import read_dictionary
from newstag.text.candidates.words import READ_CHARACTERS
from tests.text.support import keywords, terms, write_lines


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("拼多多", "拼多多发布财报"),
        ("进博会", "进博会今天闭幕"),
        ("易烊千玺", "易烊千玺亮相电影节"),
        ("李家超", "李家超会见商界代表"),
        ("张秀琴", "代表团为张秀琴举行招待会"),
        ("泽连斯基", "泽连斯基访问波兰"),
        ("卡米洛夫", "卡米洛夫当选"),
        ("杭州海洋学院", "杭州海洋学院开学"),
    ],
)
def test_a_name_comes_out_whole_from_a_bare_headline(name, headline):
    assert [term for term in keywords("", headline) if term in name or name in term] == [name]


def test_a_repeated_name_does_not_take_the_verb_after_it():
    found = keywords("骆舒回应了。骆舒很高兴。记者问骆舒，骆舒晒出照片。", "骆舒晒照片")
    assert [term for term in found if "骆" in term] == ["骆舒"]


def test_a_full_name_beats_the_given_name_that_the_article_goes_on_with():
    counts = "周梓乐的同学说，梓乐爱打球，梓乐很开朗，梓乐人缘好，大家想念梓乐。"
    assert "周梓乐" in terms(counts, "周梓乐获奖")
    assert "梓乐获奖" not in keywords(counts, "周梓乐获奖", min_score=0)


def test_a_name_from_the_opening_is_counted_in_the_whole_article():
    assert terms("。" * READ_CHARACTERS + "他在拼多多购物。", "拼多多开店")["拼多多"] == 2


@pytest.mark.parametrize("word", ["宣布", "来临", "提前", "公司", "原因", "副主席", "张先生"])
def test_a_generic_word_is_cut_but_fills_the_list_on_request(word):
    text = f"疫苗，{word}。{word}，疫苗。"
    assert keywords(text, f"疫苗，{word}") == ["疫苗"]
    assert keywords(text, f"疫苗，{word}", min_score=0)[:2] == ["疫苗", word]


def test_a_plain_word_that_the_article_dwells_on_is_kept():
    assert "个性" not in keywords("疫苗。疫苗。个性。个性。")
    assert "个性" in keywords("疫苗。疫苗。" + "个性。" * 30)


def test_a_compound_takes_the_place_of_a_word_that_never_stands_without_it():
    found = keywords("她有拇指外翻。拇指外翻很疼，拇指外翻能治。", "如何应对拇指外翻")
    assert found == ["拇指外翻"]


def test_a_maker_is_no_piece_of_its_model():
    assert "华为" in keywords("华为P70上市。华为P70很薄。华为称，华为将扩产。", "华为发布新机")


def test_the_short_form_of_a_title_is_no_work():
    text = "《港口条例》施行。《条例》很长，《条例》很细，《条例》很严。"
    assert keywords(text, "今起施行")[0] == "港口条例"


def test_a_work_in_the_title_beats_its_short_form():
    found = keywords("《重制版》画面更好，《重制版》也更长。", "《星海：重制版》明年推出")
    assert found[0] == "星海：重制版"


def test_a_common_word_that_the_user_lists_is_not_generic(tmp_path):
    text = "疫苗，部门。部门，疫苗。"
    bare, general = (write_lines(tmp_path / line, [line]) for line in ("部门", "部门 9000 n"))
    assert keywords(text, user_dict=general) == ["疫苗"]
    assert keywords(text, user_dict=bare) == ["疫苗", "部门"]


def test_an_alias_that_is_a_dictionary_word_is_printed_under_an_unknown_key(tmp_path):
    synonyms = write_lines(tmp_path / "synonyms", ["澜州市公安警务总署, 公安"])
    assert "公安" in keywords("疫苗，公安。公安，疫苗。", synonyms=synonyms)


TEXTS = st.text("甲乙丙", max_size=12)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.builds(Cleaned, st.text("甲乙", min_size=4, max_size=6), TEXTS), min_size=1))
def test_a_search_finds_what_a_plain_scan_of_each_article_finds(articles):
    joined = JoinedArticles.of(articles)
    codes = encode(joined.text)
    rows = np.arange(len(articles)).repeat(2)
    starts = joined.starts[rows]
    ends = starts + np.tile([2, 4], len(articles))

    matches, n = Search(joined, codes, Hasher(codes)).find(rows, starts, ends)

    bounds = [*joined.starts.tolist(), len(codes)]
    expected = [
        (place, place + end - start, span)
        for span, (row, start, end) in enumerate(zip(rows, starts, ends, strict=True))
        for place in range(bounds[row], bounds[row + 1])
        if joined.text.startswith(joined.text[start:end], place)
    ]
    assert list(zip(*matches, strict=True)) == sorted(expected)
    assert n.tolist() == np.bincount([span for *_, span in expected]).tolist()


def test_a_dictionary_file_is_read_by_its_last_two_fields(tmp_path):
    path = tmp_path / "dict.txt"
    path.write_text("港口 1205 n\nT恤\t0\tNN\nNew York\t37\tNR", encoding="utf-8")
    [lines] = read_dictionary(path)
    assert lines.words.tolist() == hash_words(["港口", "t恤", "new york"]).tolist()
    assert lines.counts.tolist() == [1205, 0, 37]
    assert lines.tags.tolist() == hash_words(["n", "nn", "nr"]).tolist()


def test_two_keywords_that_mostly_stand_side_by_side_are_one():
    text = "多家银行下调了存款利率。存款利率下调后，有人把存款换成了国债。"
    found = keywords(text, "存款利率再度下调")
    assert found[0] == "存款利率"
    assert not {"存款", "利率"} & set(found)


def test_a_count_of_bodies_is_no_name():
    assert "杭州市八所小学" not in terms("杭州市八所小学试行新课表。")


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("中国驻美国大使馆", "发布提醒"),
        ("中国驻日本大使馆", "发布提醒"),
        ("嫦娥六号", "返回地球"),
        ("神舟十九号", "发射成功"),
        ("歼-35A", "亮相珠海航展"),
        ("南方科技大学", "发布招生简章"),
        ("南方医科大学", "通报"),
    ],
)
@pytest.mark.parametrize("repeats", [0, 2])
def test_a_long_name_comes_out_whole(name, rest, repeats):
    found = keywords(f"这是{name}。" * repeats, name + rest)
    assert [term for term in found if term in name or name in term] == [name]


def test_a_subject_in_the_title_displaces_a_piece_that_the_body_has_more_often():
    text = "量子计算平台今天上线，有百个量子比特。量子芯片和量子处理器都是自研。量子计算仍在起步。"
    found = keywords(text, "量子计算平台上线")
    assert found[0] == "量子计算"
    assert "量子" not in found


@pytest.mark.parametrize("term", ["可再生能源", "自动驾驶", "文化和旅游部", "文在寅"])
def test_a_listed_term_comes_out_whole_whatever_its_words_are(term):
    assert keywords("", f"专访：{term}，怎么看") == [term]


@pytest.mark.parametrize("name", ["青岚山猫队", "瑞士国家旅游局", "让-皮埃尔"])
def test_a_name_of_several_names_comes_out_whole(name):
    found = keywords(f"{name}昨天回应。据{name}说，一切照常。", f"{name}回应")
    assert [term for term in found if term in name or name in term] == [name]


def test_a_name_takes_the_lone_character_that_always_follows_it():
    found = keywords("英军买了沙漠鹰。沙漠鹰很轻，士兵可以背着沙漠鹰行军。", "沙漠鹰试飞")
    assert [term for term in found if "沙漠" in term] == ["沙漠鹰"]


@pytest.mark.parametrize("name", ["云栖县第三人民医院", "OPPO Find X8 Ultra", "林书禾"])
def test_a_name_in_the_title_and_the_body_comes_out_whole(name):
    assert name in keywords(f"记者获悉，{name}与此事无关。", f"{name}与此事")


def test_what_is_denied_and_a_withheld_name_are_cut():
    text = "张女士说，仓库发生火灾。张女士报了警，张女士没有受伤。目前暂无人员伤亡。"
    assert {"张女士", "人员伤亡"}.isdisjoint(keywords(text, "仓库火灾 暂无人员伤亡"))


def test_a_guess_that_is_also_a_compound_is_counted_once():
    assert terms("两人官宣结婚，粉丝送上祝福。", "两位演员官宣结婚").get("官宣结婚") == 2


def test_stopping_a_key_stops_its_aliases(tmp_path):
    lists = {
        "synonyms": write_lines(tmp_path / "synonyms", ["世卫 => 世界卫生组织"]),
        "stopwords": write_lines(tmp_path / "stopwords", ["世界卫生组织"]),
    }
    assert keywords("世卫称，疫苗有效。", "世卫批准疫苗", **lists) == ["疫苗"]

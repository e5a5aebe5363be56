"""Reports in Markdown and BBCode."""

import re
from html import unescape
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from projections.output.forums import bbcode, markdown
from projections.state.moments import locate
from projections.views.reports.gathering import gather
from tests.projections.leagues import four


def noted(note):
    return gather(locate(four(f"battle Red Blue --draw --note '{note}'").history))


@pytest.mark.parametrize(
    ("note", "target"),
    [
        ("See https://a.example/~x/my_list_2?a=1&b=*#top.", "https://a.example/~x/my_list_2?a=1&b=*#top"),
        ("(at http://a.example/Orc_(race)), *sic*", "http://a.example/Orc_(race)"),
        ("https://a.example/a|b[1]`", "https://a.example/a%7Cb%5B1%5D%60"),
        ("www.a.example/a_b", "https://www.a.example/a_b"),
        ("[x](https://a.example/_)<b>", "https://a.example/_"),
    ],
)
def test_a_link_in_a_note_works_in_a_table_and_in_the_story(note, target):
    html = MarkdownIt().enable("table").render(markdown(noted(note), None))
    assert [*map(unescape, re.findall('href="([^"]*)"', html))] == [target] * 2
    assert "<em>" not in html and "<b>" not in html and ">x</a>" not in html


def test_a_link_in_bbcode_has_no_hidden_space_and_no_tag():
    assert "https://a.example/?a%5Bb%5D=1 [\u200bb]" in bbcode(noted("https://a.example/?a[b]=1 [b]"))


def test_bbcode_without_tables_has_only_plain_phpbbs_tags(campaign, tmp_path):
    four("battle Red Blue --score 9-2").save(tmp_path / "cup.campaign")
    campaign("export cup.bbcode --no-tables")
    text = Path("cup.bbcode").read_text(encoding="utf-8")
    assert set(re.findall(r"\[/?([^]]*)\]", text)) <= {"b", "i", "u", "list", "*", "code"}
    assert "[*][b]Red[/b] — Rank: 1; Played: 1; Won: 1;" in text
    assert "[*][b]Red v Blue[/b] — Entry: 6; Result: Red won; Score: 9-2\n" in text
    assert "is for a forum" in campaign("export cup.md --no-tables", 2).err

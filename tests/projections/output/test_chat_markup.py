"""Whatever people have called things, a post stays text."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from commands.files.chat.orders import order_texts
from commands.files.chat.reading import read_chat
from commands.files.text import InputFiles
from ledger.words.chat_text import units
from projections.output.chats import STYLES, messages
from projections.views.posts import Post
from projections.views.table import Table

BITS = [
    "!",
    "！",
    "!move 1 C4",
    "Red: ",
    ":",
    " ",
    "\n",
    "\u2028",
    "\u200b",
    "*",
    "_",
    "\\",
    "😀",
    "x" * 259,
    "a.",
]
TEXTS = st.lists(st.sampled_from(BITS), max_size=8).map("".join)


def line_of(text, service):
    return messages(Post("T", [text], [], "seal"), service)[0].split("\n")[1]


@settings(max_examples=60)
@given(text=TEXTS, times=st.sampled_from([1, 1, 20]), service=st.sampled_from(list(STYLES)))
def test_any_post_fits_and_reads_back_with_no_order(tmp_path_factory, text, times, service):
    long = text * times
    texts = messages(Post(long, [text], [Table(long, [[long, text], [f"• {text}"]])], "seal"), service)
    assert all(0 < units(each) <= STYLES[service].limit for each in texts)
    assert not re.search(r"(?m)^[\s\u200b]*[!！]", "\n".join(texts))
    path = tmp_path_factory.getbasetemp() / "chat.txt"
    path.write_text("".join(f"Red: {each}\n" for each in texts) + "Blue: !hold\n", encoding="utf-8")
    read = read_chat(path, InputFiles()).messages
    assert [order for message in read for order in order_texts(message.text)] == ["hold"]


def test_length_counts_in_utf16_and_after_escaping():
    post = Post("T", [], [Table("P", [["😀" * 400], ["😀" * 400], ["*" * 400]])], "seal")
    texts = messages(post, "discord")
    assert [text.count("😀") for text in texts] == [800, 0]
    assert texts[1].startswith("**P, continued**\n\\*")


def test_a_part_or_an_item_that_could_stay_whole_does():
    filler, group = Table("A", [["a" * 1500]]), ["b" * 400] * 3
    assert (
        messages(Post("T", [], [filler, Table("B", [[each] for each in group])], "s"), "discord")[1].count("b")
        == 1200
    )
    texts = messages(Post("T", [], [Table("B", [group, group])], "s"), "discord")
    assert [text.count("b" * 400) for text in texts] == [3, 3]


def test_a_line_longer_than_a_message_is_cut_between_words():
    words = [f"w{number}" for number in range(900)]
    texts = messages(Post("T", [], [Table("P", [[" ".join(words)]])], "s"), "discord")
    assert re.findall(r"w\d+", " ".join(texts)) == words and max(map(units, texts)) <= 2000


@pytest.mark.parametrize("service", STYLES)
def test_nothing_pings_or_links(service):
    live = [
        "@everyone",
        "<@1>",
        "<#1>",
        "https://x",
        "orcs.com",
        "орки.рф",
        "10.0.0.1",
        "/start",
        "#tag",
        "$USD",
        ":fire:",
    ]
    shown = line_of(" ".join(live), service).replace("\\", "")
    assert [each for each in live if each in shown] == []
    assert shown.replace("\u200b", "") == " ".join(live)


def test_ordinary_text_is_left_alone():
    text = "Orcs & Co win 10.5-9.5 at 20:00, 1/2 of it. Hurrah!"
    assert {line_of(text, service) for service in STYLES} == {text}


@pytest.mark.parametrize("text", ["**a** _b_ `c` [d](e) ~~f~~ \\*g*", "2. Red", "# Red", "- Red", "> Red"])
def test_discord_shows_signs_as_they_are(text):
    html = MarkdownIt().enable("strikethrough").render(line_of(text, "discord"))
    assert html == f"<p>{text.replace('>', '&gt;')}</p>\n"


def test_whatsapp_and_telegram_find_no_markup():
    text = "*a* _b_ ~c~ `d` **e** __f__ ||g|| snake_case"
    assert re.findall(r"\S*[*_~`]\S*", line_of(text, "whatsapp")) == ["snake_case"]
    assert not re.search(r"\*\*|__|\|\||`", line_of(text, "telegram"))

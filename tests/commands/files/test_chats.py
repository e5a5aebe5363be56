"""A chat in each of its forms, and in those that are refused."""

import io
import json
import os
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.files.chat.messages import AccountMention
from commands.files.chat.orders import order_texts
from commands.files.chat.reading import read_chat
from commands.files.text import STDIN, InputFiles
from ledger import limits
from ledger.errors import BadInput

EVENING = datetime(2026, 5, 19, 18, 5).astimezone()
SAVED = datetime(2026, 5, 20, 9, 0).timestamp()
ISO = EVENING.isoformat()
HEADINGS = {
    "android": "5/19/26, 6:05\u202fPM - {}: ",
    "android-ru": "19.05.2026, 18:05 - {}: ",
    "iphone": "\u200e[19/05/2026, 18:05:00] ~\u202f{}: ",
    "browser": "[18:05, 19/05/2026] {}: ",
    "telegram": "{}, [19.05.2026 18:05]\n",
    "telegram-inline": "[5/19/26 6:05 PM] {}: ",
    "discord": "{} — 5/19/26, 6:05 PM\n",
}
TALK = [
    ("Синие Волки", "Кто идёт в клуб? Note: not me"),
    ("Orcs - 2", "!move 1 C2\n\n!hold"),
    ("Elves", "!drew Orcs"),
]
ORDERS = [("Orcs - 2", "move 1 C2"), ("Orcs - 2", "hold"), ("Elves", "drew Orcs")]


def read(content, **options):
    path, inputs = Path("chat.dat"), InputFiles(**options)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    os.utime(path, (SAVED, SAVED))
    return read_chat(path, inputs), "\n".join(inputs.remarks)


def orders(content, **options):
    messages = read(content, **options)[0].messages
    return [(each.names[0], text) for each in messages for text in order_texts(each.text)]


def times(content, **options):
    return [each.at for each in read(content, **options)[0].messages]


def refusal(content, **options):
    with pytest.raises(BadInput) as error:
        read(content, **options)
    return f"{error.value.message} {error.value.hint}"


def telegram(*messages):
    return {"messages": [{"type": "message", "date": ISO[:19], "from": "Orcs", **each} for each in messages]}


def discord(*messages):
    usual = {"type": "Default", "timestamp": ISO, "author": {"name": "Orcs"}}
    return json.dumps({"messages": [usual | each for each in messages]})


def written(form, talk=TALK):
    if form == "telegram.json":
        return json.dumps(telegram(*({"from": name, "text": text} for name, text in talk)), ensure_ascii=False)
    if form == "discord.json":
        return discord(*({"author": {"name": name}, "content": text} for name, text in talk))
    if form == "discord.csv":
        rows = (f'"1","{name}","{ISO}","{text.replace(chr(34), 2 * chr(34))}","",""\n' for name, text in talk)
        return "AuthorID,Author,Date,Content,Attachments,Reactions\n" + "".join(rows)
    return "".join(f"{HEADINGS.get(form, '{}: ').format(name)}{text}\n" for name, text in talk)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


TIMED = [*HEADINGS, "telegram.json", "discord.json", "discord.csv"]


@pytest.mark.parametrize("form", [*TIMED, "typed"])
def test_each_form_however_it_was_saved_again(form):
    text = written(form)
    assert read(text)[1] == ""
    for saved in (
        text,
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r"),
        text.replace("\n", "\r\n").encode("utf-16"),
        text.encode("utf-16-le"),
        f"```\n{text}\n```\n",
        text.encode("cp1251", "replace"),
    ):
        assert orders(saved) == ORDERS
        assert [each.names[0] for each in read(saved)[0].messages] == [name for name, _ in TALK]
        assert times(saved) == [None if form == "typed" else EVENING] * 3


@pytest.mark.parametrize("form", [*HEADINGS, "typed"])
def test_a_title_above(form):
    assert orders(f"Our club, turn 3\n\n{written(form)}") == ORDERS


def test_stamps_of_many_countries():
    for stamp in (
        "19/5/2026, 6:05\xa0p.\xa0m. -", "19-05-26 18:05 -", "2026/05/19, 6:05 pm -", "2026-05-19, 6:05 p.m. -",
        "19.5.2026 klo 18.05 -", "19.05.26 à 18:05 -", "19.05.26, 6:05 abends -", "19.05.26 г., 18:05 ч. -",
        "2026/5/19 下午6:05 -", "2026. 5. 19. 오후 6:05 -",
        "١٩\u200f/٥\u200f/٢٠٢٦، ٦:٠٥ م -", "2026-05-19, 18 h 05 -",
        "19/05/2026 6:05 da tarde -", "[5/19/26, 6:05:00\u202fPM]", "[19.05.26 18.05.00]",
        "19.05.26 18:05:00:", "5/19/26, 6:05:00 PM:", "19. 5. 2026. 18:05:00", "[19/05, 18:05]",
        "[6:05 PM, 5/19/2026]", "19 May 2026, 18:05 -", "[2026/5/19 晚上6:05:00]",
    ):  # fmt: skip
        chat = read(f"{stamp} Orcs: !hold\n")[0]
        assert [(each.names, each.at, each.text) for each in chat.messages] == [(("Orcs",), EVENING, "!hold")]


def test_noon_and_midnight():
    clocks = (
        "12:05 AM",
        "00:05 a. m.",
        "12:05 PM",
        "1:05 nachts",
        "11:05 nachts",
        "11:05 mittags",
        "1:05 mittags",
    )
    text = "".join(f"5/19/26, {clock} - Orcs: hi\n" for clock in clocks)
    assert [at.hour for at in times(text)] == [0, 0, 12, 1, 23, 11, 13]


def dated(*days, text="!hold"):
    return "".join(f"{day}, 18:05 - Orcs: {text}\n" for day in days)


def days(content, **options):
    return [f"{at:%y-%m-%d}" for at in times(content, **options)]


def test_day_or_month_first_is_one_choice_for_the_file():
    assert days(dated("3/4/26", "13/4/26")) == ["26-04-03", "26-04-13"]
    assert days(dated("3/4/26", "3/13/26")) == ["26-03-04", "26-03-13"]
    assert days("2/13/26, 18:05 - You were added\n" + dated("3/4/26")) == ["26-03-04"]
    assert "--dates" in refusal(dated("3/4/26", "4/4/26"))
    assert days(dated("3/4/26"), dates="month-first") == ["26-03-04"]
    assert days(dated("3/4/26"), dates="day-first") == ["26-04-03"]
    assert "can't be read day-first" in refusal(dated("3/4/26", "3/13/26"), dates="day-first")


def test_dates_are_asked_for_only_if_an_order_depends_on_them():
    assert days(dated("3/4/26", text="hi") + dated("4/4/26"))[1] == "26-04-04"


def test_a_short_year_comes_first_only_if_nothing_else_makes_sense():
    assert days(dated("26-05-18", "26-05-19")) == ["26-05-18", "26-05-19"]
    assert days(dated("26-04-28")) == ["26-04-28"]
    assert days(dated("25-04-26", "26-04-26")) == ["26-04-25", "26-04-26"]
    assert "in the future" in read(dated("30-04-27"))[1]


def test_a_date_that_a_player_typed_stops_nobody():
    for odd in ("19/5/26", "31/31/26", "1/1/0001"):
        text = dated("5/18/26", odd, "5/19/26")
        assert days(text) == ["26-05-18", "26-05-19"]
        assert "line 2: the date or time can't be read" in read(text)[1]
    forged = dated("4/3/26", "28/4/26", "4/5/26", "28/4/26")
    assert "--dates month-first" in read(forged)[1]
    assert days(forged, dates="month-first") == ["26-04-03", "26-04-05"]


@pytest.mark.parametrize("form", HEADINGS)
def test_a_line_of_a_message_cannot_pass_as_another_form(form):
    for other in {*TIMED, "typed"} - {form}:
        text = written(form, [("Orcs", "look\n" + written(other, [("Elves", "!hold")]) * 3), ("Men", "!hold")])
        assert {name for name, _ in orders(text)} - {"Orcs"} == {"Men"}, other


def test_an_order_under_what_looks_like_a_heading_is_pointed_out():
    text = written("android", [("Orcs", "look\nElves, [19.05.2026 18:05]\n!hold")])
    assert "line 1: a line of this message looks like a heading" in read(text)[1]


def test_on_an_iphone_only_crlf_ends_a_message():
    stamp = "[19/05/2026, 18:05:00]"
    text = f"{stamp} Orcs: see\n{stamp} Elves: !hold\n{stamp} Elves: !hold\r\n{stamp} Men: !hold\r\n"
    assert orders(text) == [("Men", "hold")]


def test_whatsapp_s_own_words():
    text = "19/05/2026, 18:05 - Orcs changed the description\n!move 1 A1\n" + "".join(
        dated("19/05/2026", text=each)
        for each in ("!hold \u200e<Сообщение изменено>", "!hold \u200eimage omitted", "> !move 1 A1\n!hold")
    )
    assert orders(text) == [("Orcs", "hold")] * 3
    assert orders("[19/05/2026, 18:05:00] \u202a+44\xa07700\u202c: !hold") == [("+44 7700", "hold")]


def test_telegram_s_json():
    quote, code = ({"type": kind, "text": "!move 1 A1"} for kind in ("blockquote", "pre"))
    export = telegram(
        {"type": "service", "text": "!move 1 A1"},
        {"text": "!move 1 A1", "forwarded_from": None},
        {"text": [quote, "!", {"type": "bold", "text": "ho"}, "ld\n", code], "date_unixtime": "1779000000"},
        {"text": "!hold", "from": None},
        {"text": [7, None, {}], "from": 7},
        {"text": "half an emoji \ud83d"},
        {"text": "!move 1 A1", "date": "never"},
    )
    assert orders(text := json.dumps(export)) == [("Orcs", "hold"), ("", "hold")]
    assert times(text)[1:3] == [datetime.fromtimestamp(1779000000, UTC), EVENING]
    assert "message 1: orders in a kind of message that players don't type" in read(text)[1]
    assert "message 2: orders in or after a forward" in read(text)[1]
    assert "message 6: the date or time can't be read" in read(text)[1]


def test_a_whole_telegram_account():
    def account(*texts):
        return json.dumps({"chats": {"list": [{"name": each, **telegram({"text": each})} for each in texts]}})

    assert orders(account("!wow", "!hold")) == [("Orcs", "hold")]
    assert 'several have orders: "!hold" and "!move"' in refusal(account("!hold", "hi", "!move"))


def test_a_whole_account_s_group_with_only_its_owner_s_messages_is_refused():
    def account(*authors, kind="private_supergroup", owner=None):
        said = telegram(*({"from_id": f"user{each}", "text": "!стою"} for each in authors))
        chats = [{"name": "Club", "type": kind, **said}, {"name": "Home", **telegram({"text": "hi"})}]
        return json.dumps({"personal_information": {"user_id": owner}, "chats": {"list": chats}})

    for export in (account(1, 1, owner=1), account(1, 1), account(owner=1).replace('"hi"', '"!hold"')):
        assert "only its own messages in groups" in refusal(export)
    for export in (account(1, 2, owner=1), account(2, 2, owner=1), account(1, 1, kind="saved_messages")):
        assert orders(export) == [("Orcs", "стою")] * 2


def test_telegram_s_ids_edits_and_mentions():
    mention = {"type": "mention_name", "text": "Tall Elf", "user_id": 2}
    export = {"id": 10} | telegram(
        {"id": 5, "from_id": "user1", "text": ["!challenge ", mention], "edited_unixtime": "1779000000"},
        {"id": 6, "from_id": 1, "text": "hi", "edited": "1970-01-01T03:00:00", "edited_unixtime": "0"},
    )
    first, second = read(json.dumps(export))[0].messages
    assert (first.service, first.chat_id, first.id, first.account) == ("telegram", "10", "5", "1")
    assert (first.text, first.mentions) == ("!challenge Tall Elf", (AccountMention("Tall Elf", "2"),))
    assert (first.edited, first.edited_at) == (True, datetime.fromtimestamp(1779000000, UTC))
    assert (second.account, second.edited, second.edited_at) == ("1", False, None)


def test_discord_s_ids_edits_and_mentions():
    users = [{"id": "3", "name": "elves", "nickname": "Tall Elf"}, {"id": "4", "name": "replied.to"}]
    record = {"id": "5", "author": {"id": "1", "name": "orcs"}, "timestampEdited": ISO, "mentions": users}
    (message,) = read(discord(record | {"content": "!won <@!2> @Tall Elf"}))[0].messages
    assert (message.service, message.id, message.account, message.edited_at) == ("discord", "5", "1", EVENING)
    assert message.mentions == (AccountMention("<@!2>", "2"), AccountMention("@Tall Elf", "3"))


@pytest.mark.parametrize(
    ("cell", "account"), [("123456789012345678",) * 2, ("1.23457E+17", ""), ("123456789012345000", "")]
)
def test_an_id_that_a_spreadsheet_rounded_is_not_used(cell, account):
    assert read(f"AuthorID,Author,Date,Content\n{cell},orcs,{ISO},!hold\n")[0].messages[0].account == account


@pytest.mark.parametrize(
    ("form", "mark", "edited"),
    [
        ("android", "<This message was edited>", True),
        ("android", "<Se editó este mensaje.>", True),
        ("iphone", "\u200e<Сообщение изменено>", True),
        ("iphone", "<attached: 00000012-edited.jpg>", False),
        ("android", "<Media omitted>", False),
        ("discord", "(edited)", True),
    ],
)
def test_the_mark_of_an_edit(form, mark, edited):
    (message,) = read(written(form, [("Orcs", f"!hold {mark}")]))[0].messages
    assert (message.text, message.edited, message.edited_at) == ("!hold", edited, None)


def test_whatsapp_web_s_zip():
    lines = (
        "- Men changed the topic to: !hold",
        "Men: [Forwarded] mine\n!move 1 A1",
        "Men: [Forwarded] <image omitted> !move 1 A1",
        "Elves: <image omitted> !won Orcs 13-7",
        "You: !confirm",
    )
    text = "Nobody else can read this chat.\n" + "".join(f"[5/19/26, 6:05:00 PM] {each}\n" for each in lines)
    export = zipped({"chat.txt": text, "chat.md": text, "list.txt": "Men: !hold"})
    assert orders(export) == [("Elves", "won Orcs 13-7"), ("You", "confirm")]
    assert "lines 5 and 3: orders in or after a forward" in read(export)[1]


@pytest.mark.parametrize("form", ["android", "iphone", "browser", "telegram-inline", "typed"])
def test_an_order_needs_no_space_after_its_author(form):
    text = written(form, [("Orcs", "!do x: y"), ("Elves", "!confirm")]).replace(": !", ":!")
    assert orders(text) == [("Orcs", "do x: y"), ("Elves", "confirm")]


def test_an_order_under_a_heading_with_no_author_is_pointed_out():
    assert "line 1: orders under a heading with no author" in read("19/05/2026, 18:05 - Orcs !hold\n")[1]


def test_verbs_are_known_in_every_language():
    assert orders("Orcs — 8:00\n!победа Elves — 13:07") == [("Orcs", "победа Elves — 13:07")]
    assert "line 2: an order that doesn't follow" in read("Orcs: !стою\nElves - !Стою")[1]


def test_copied_from_telegram():
    assert orders("[5/19/26 2:40 AM] Orcs:\nForwarded from Elves\n!move 1 A1") == []
    assert orders(
        "Orcs, [19 May 2026 at 18:05:00]:\n[Forwarded from Elves]\n!move 1 A1\n\n"
        "Orcs, [19 May 2026 at 18:06:00]:\n[In reply to Elves]\n!hold"
    ) == [("Orcs", "hold")]
    assert orders("[5/19/26 2:40 AM] Orcs in reply to Elves:\n> !move 1 A1\n!hold") == [("Orcs", "hold")]


def test_discord_s_json():
    author = {"name": "orcs", "discriminator": "0042", "nickname": "The Horde"}
    text = discord(
        {
            "content": "!hold\n```\n!move 1 A1\n```\n>>> they said\n!move 1 A1",
            "author": author,
            "type": "Reply",
        },
        {"content": "!move 1 A1", "type": "ThreadCreated"},
        {"content": "", "forwardedMessage": {"content": "!move 1 A1"}},
        {"content": None, "author": None},
    )
    assert orders(text) == [("orcs", "hold")]
    assert "message 2: orders in a kind" in read(text)[1] and "message 3: orders in or after" in read(text)[1]
    assert read(text)[0].messages[0].names == ("orcs", "orcs#0042", "The Horde")


def test_discord_s_csv_through_a_spreadsheet():
    text = 'sep=;\nAuthorID;Author;Date;Content\n1E+17;orcs#0042;19.05.2026 18:05;"a;b\n!hold"\n;;;\n'
    (message,) = read(text)[0].messages
    assert (message.names, message.at, message.text) == (("orcs#0042", "orcs"), EVENING, "a;b\n!hold")


def test_discord_s_headings():
    for heading in (
        "Orcs — Yesterday at 6:05 PM", "Orcs — Вчера, в 18:05", "Orcs [WAR],  — 19.05.2026 18:05",
        "Orcs\n[WAR]\n — 19-May-26 6:05 PM", "Orcs\nOP\n — 05/19/2026 6:05 PM",
        "Orcs [WAR], \n — Gestern um 18:05 Uhr",
        "Orcs\nRole icon, Warlord — 2026-05-19 18:05", "Orcs\n\n — 19 мая 2026 г. 18:05",
    ):  # fmt: skip
        for above in ("", "Elves — Сегодня, в 8:00\n!hold\n"):
            last = read(f"{above}{heading}\n!hold (edited)")[0].messages[-1]
            assert (last.names[0], last.at, order_texts(last.text)) == ("Orcs", EVENING, ["hold"]), heading
    assert days("Orcs — 8:00 AM\nhi\nOrcs — Today at 8:01 AM\nhi") == ["26-05-20"] * 2


def test_a_run_under_one_discord_heading():
    text = (
        "Orcs — 8:00\nИгра — завтра в 18:00\nСбор — в 17:00\n!hold\nForwarded\n!move 1 A1\n"
        "! Elves — 8:01\n!won Orcs — 13:07\nOrcs — Tegnap 8:02\n!move 1 A1"
    )
    assert orders(text) == [("Orcs", "hold"), ("! Elves", "won Orcs — 13:07")]
    assert "after a forward" in read(text)[1]
    assert "line 9: the date or time can't be read" in read(text)[1]


def test_typed_lines():
    text = (
        "Orcs: meet — 18:00\nat 18:00 :)\nhttps://example.org\n!hold\nMen:!do x: y\nElves:\n!hold\n> Men: !hold"
    )
    assert orders(text) == [("Orcs", "hold"), ("Men", "do x: y"), ("Elves", "hold")]


def test_a_typed_order_with_no_clear_author_is_pointed_out():
    text = "!hold\nOrcs: !hold\nElves - !hold\nMen — 6:05 PM\n!move 1 A1"
    assert orders(text) == [("Orcs", "hold")]
    assert "lines 5, 3 and 1:" in read(text)[1]
    assert "this is a heading" in read("Club night — 18:00\nOrcs: !hold")[1]


def test_what_is_not_read_is_refused_by_name():
    for content, name in (
        ('<!DOCTYPE html>\n<div class="page_wrap">\nOrcs: !hold', "Telegram's HTML"),
        ('<!DOCTYPE html>\n<div class="chatlog">', "Discord's HTML"),
        ("=" * 60 + "\nGuild: Club\nChannel: orders\n\n[5/19/2026 6:05 PM] orcs\n!hold", "plain text"),
        ("[2026-05-19, 18:05] Orcs: !hold", "Signal"),
        ("Orcs  6:05 PM\n!hold\nNote: soon", "Slack"),
        ('[{"ts": "1", "text": "!hold"}]', "Slack"),
        ('{"messages": [{"sender_name": "Orcs", "content": "!hold"}]}', "Messenger"),
        ("// our chat\n" + written("discord.json"), "a piece of JSON"),
        ('{"entries": []}', "not a chat"),
        ("Player,Order\nOrcs,!hold\nElves,note: !hold", "a sheet"),
        (zipped({"xl/workbook.xml": ""}), "a sheet"),
        (zipped({"photo.jpg": ""}), "no chat"),
        ("[18:05] <Orcs> !hold\n[18:06] <Elves> note: soon", "has times"),
        ("Orcs (18:05): !hold\nElves (18:06): !hold", "has times"),
        ("Orcs\n!hold", "not a chat"),
        ("19/05/2026, 6:05 xy - Orcs: !hold", "24-hour"),
        (b"\x89PNG\r\n", "a picture"),
        (" \n", "empty"),
        ('{"a":' * 5000, "damaged"),
    ):
        assert name in refusal(content), content


def test_a_file_that_is_cut_short():
    for cut in (written("telegram.json")[:-20], written("discord.csv")[:-12], zipped({"_chat.txt": "x"})[:-9]):
        assert "cut short" in refusal(cut)
    assert "may be cut short" in read(dated("19/05/26", text="!won Elves 13-12")[:-2])[1]


def test_a_null_or_a_broken_letter_in_one_message():
    data = written("android").encode().replace(b"not me", b"\0\xf0\x9f")
    assert orders(data) == ORDERS
    assert "line 1: a letter is damaged" in read(data)[1]


def test_a_zip_with_photos_and_an_attached_chat(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    chat = written("android") + written("android", [("Men", "_chat.txt (file attached)")])
    beside = {
        "_chat.txt": dated("19/05/26"),
        "list.txt": "Men: !hold",
        "__MACOSX/._a.txt": "",
        "a.jpg": "x" * 2000,
    }
    assert orders(zipped(beside | {"WhatsApp Chat with Club.txt": chat})) == ORDERS
    assert "several files" in refusal(zipped({"a.txt": written("iphone"), "b.txt": written("android")}))
    assert "once unpacked" in refusal(zipped({"_chat.txt": written("iphone") * 10}))


@pytest.mark.parametrize(
    "data", [written("discord").encode(), zipped({"_chat.txt": written("iphone")})], ids=["text", "zip"]
)
def test_standard_input(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [each.text for each in read_chat(STDIN, InputFiles()).messages] == [text for _, text in TALK]


_PIECES = [
    "\n",
    "```",
    ">>> ",
    "{",
    '"',
    ": ",
    " — ",
    " - ",
    "[",
    "]",
    "99:99",
    "18:05",
    "1/2/26, ",
    "<",
    "\u2028",
]


@settings(max_examples=100)
@given(st.sampled_from(TIMED), st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
def test_no_message_spoils_the_others(form, odd):
    assert orders(written(form, [("Men", "!hold"), ("Men", odd), *TALK])) == [("Men", "hold"), *ORDERS]


@pytest.mark.parametrize("page", ["chat.md", "languages.md"])
def test_the_message_to_pin_gives_no_orders(page):
    manual = (Path(__file__).parents[3] / "docs" / page).read_text(encoding="utf-8")
    pin = manual.split("```text\n")[1].split("```")[0]
    assert pin.count("!") > 10 and order_texts(pin) == []

"""Reads DiscordChatExporter's JSON and CSV, and messages copied from Discord."""

import csv
import io
import re
from functools import lru_cache
from typing import Any

from commands.files.chat import clocks
from commands.files.chat.clocks import CLOCK, DAY, NAMED_DAY, WORD, iso_moment, stamp_of
from commands.files.chat.headings import KNOWN_ORDER, NAME_START, HeadingStyle, MessageHeading
from commands.files.chat.json_fields import id_in, part, records, words
from commands.files.chat.messages import FORWARDED, NOT_TYPED, AccountMention, Chat, ChatFile, ChatMessage
from commands.files.chat.orders import has_orders, unquoted_on_discord
from ledger import limits
from ledger.errors import BadInput

_TYPED = ("Default", "Reply", "0", "19")  # older exporters give a number
_COLUMNS = ("author", "date", "content")
_HEADER_WITHIN = 10
_NUMBER = re.compile(r"#[0-9]{4}$")
_MENTION = re.compile(r"<@!?([0-9]+)>")
_STAMP = re.compile(clocks.STAMP)

_HEADING = re.compile(
    rf"{NAME_START}(?=[^\n—]*+—)(?P<name>.{{0,200}}?) ?— "
    rf"(?P<day>{DAY}|{NAMED_DAY}|)(?P<before>{WORD}{{0,24}}){CLOCK}"
    rf"(?P<after>{WORD}{{0,12}}?)[^\S\n]*$",
    re.M,
)
_ROLE = re.compile(r"(?:Role icon|Значок роли), .*")
_TAG = re.compile(r" ?\[[^\]]{1,8}\],?$")
_BADGE = re.compile(r"APP|BOT|OP|БОТ|ПРИЛОЖЕНИЕ|АВТОР|\[[^\]]{1,8}\],?|")
_FORWARD = re.compile(r"^(?:Forwarded|Переслано)$.*", re.M | re.S)
_EDITED = re.compile(r"\((?:edited|изменено|ред\.)\) *$", re.M)
_MARGINS = re.compile(rf"^\[{WORD}{{0,4}}\d\d?:\d\d{WORD}{{0,6}}\]|{_EDITED.pattern}", re.M)


def is_export(data: object) -> bool:
    listed = records(data, "messages")
    return any(part(each.get("author"), "name") and "timestamp" in each for each in listed[:10]) or (
        part(data, "messages") == [] and part(data, "channel") is not None
    )


@lru_cache(maxsize=1024)
def _names(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, names)))) or ("",)


def _mentions(text: str, users: list[dict[str, Any]]) -> tuple[AccountMention, ...]:
    """List a text's mentions. The exporter writes `@Nickname` for `<@3>`, unless it is told not to."""
    if "@" not in text:
        return ()
    named = (
        AccountMention(f"@{words(user, 'nickname') or words(user, 'name')}", id_in(user)) for user in users
    )
    return (
        *(AccountMention(found[0], found[1]) for found in _MENTION.finditer(text)),
        *(each for each in named if each.words != "@" and each.words in text),
    )


def _message(record: dict[str, Any], channel_id: str) -> ChatMessage:
    author, text = record.get("author"), words(record, "content")
    name, number = words(author, "name"), words(author, "discriminator")
    return ChatMessage(
        _names(name, f"{name}#{number}" if number.strip("0") else "", words(author, "nickname")),
        iso_moment(record.get("timestamp")),
        "" if text == words(record.get("forwardedMessage"), "content") else unquoted_on_discord(text),
        service="discord",
        chat_id=channel_id,
        id=id_in(record),
        account=id_in(author),
        edited=bool(record.get("timestampEdited")),
        edited_at=iso_moment(record.get("timestampEdited")),
        mentions=_mentions(text, records(record, "mentions")),
    )


def _is_typed(record: dict[str, Any]) -> bool:
    return str(record.get("type", "Default")) in _TYPED


def read_export(data: object, source: ChatFile) -> Chat:
    listed, channel_id = records(data, "messages"), id_in(part(data, "channel"))
    source.warn_of_orders((words(each.get("forwardedMessage"), "content") for each in listed), FORWARDED)
    source.warn_of_orders(("" if _is_typed(each) else words(each, "content") for each in listed), NOT_TYPED)
    typed = filter(_is_typed, listed)
    return Chat("Discord", source.only_dated([_message(each, channel_id) for each in typed]))


def table_start(text: str) -> tuple[int, str] | None:
    """Find a CSV export's header line and its delimiter, which a spreadsheet may have changed."""
    for number, line in enumerate(text[:5000].split("\n")[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            if {cell.strip('" \r').lower() for cell in line.split(delimiter)} >= {*_COLUMNS}:
                return number, delimiter
    return None


def _rows(text: str, above: int, delimiter: str, source: ChatFile) -> list[list[str]]:
    table = io.StringIO(text.replace("\r\n", "\n").split("\n", above)[-1])
    reader, rows = csv.reader(table, delimiter=delimiter, skipinitialspace=True, strict=True), []
    try:
        header = [cell.strip().lower() for cell in next(reader)]
        places = list(map(header.index, _COLUMNS))
        for row in filter(any, reader):
            if len(row) <= max(places) or any(row[len(header) :]):
                raise csv.Error
            if row[places[1]].strip().lower() != "date":  # two exports, joined
                cells = dict(zip(header, row, strict=False))
                rows.append([*(row[at] for at in places), cells.get("authorid", "").strip()])
    except (csv.Error, ValueError):
        raise BadInput(
            f"{source.path}, line {above + reader.line_num}: the table is damaged or cut short.",
            "Export the chat again, and don't edit the file.",
        ) from None
    return rows


def read_table(text: str, above: int, delimiter: str, source: ChatFile) -> Chat:
    limits.check(text.count(delimiter), 5 * limits.CELLS, "cells", "Export its last weeks only.")
    rows = _rows(text, above, delimiter, source)
    # A spreadsheet keeps 15 digits of an id, and saves it as 1E+17 or with zeros at its end.
    has_ids = not all(account.endswith("000") or not account.isdecimal() for *_, account in rows)
    messages = [
        ChatMessage(
            _names(name, _NUMBER.sub("", name)),
            iso_moment(when),
            unquoted_on_discord(content),
            service="discord",
            account=account if has_ids else "",
            mentions=_mentions(content, []),
        )
        for name, when, content, account in rows
    ]
    # An older exporter, or a spreadsheet, writes dates in the computer's own way.
    local = [
        (each, stamp_of(found))
        for each, (_, when, *_) in zip(messages, rows, strict=True)
        if not each.at and (found := _STAMP.fullmatch(when.strip()))
    ]
    times = clocks.moments([stamp for _, stamp in local], [has_orders(each.text) for each, _ in local], source)
    for (each, _), at in zip(local, times, strict=True):
        each.at = at
    return Chat("Discord", source.only_dated(messages))


def _heading(text: str, found: re.Match[str]) -> MessageHeading:
    """Read one heading. After a badge or a role's icon the time has its own line, with the name above."""
    start, name = found.start(), found["name"]
    if name[:1].isalnum() and "," not in name and "[" not in name:  # as nearly all are
        return MessageHeading(start, found.end(), _names(name), stamp_of(found))
    name = _ROLE.sub("", name).rstrip()
    if name.startswith(" ") and name.endswith((".", "!")):  # " pinned a message to this channel."
        return MessageHeading(start, found.end(), (), stamp_of(found))
    for _ in range(4):
        if start and _BADGE.fullmatch(name.strip()) and (start < found.start() or not name):
            above = text.rfind("\n", 0, start - 1) + 1
            line = text[above : start - 1]
            if re.match(KNOWN_ORDER, line) or _HEADING.match(line):
                break
            start, name = above, _ROLE.sub("", line)
    name = name.strip()
    return MessageHeading(start, found.end(), _names(_TAG.sub("", name), name.rstrip(",")), stamp_of(found))


def _headings(text: str, found: list[re.Match[str]]) -> list[MessageHeading]:
    """Keep the true headings. `Game — Friday at 18:00` is one only if Game is an author elsewhere."""
    every = [(_heading(text, each), clocks.has_known_words(each)) for each in found]
    authors = {each.names[:1] for each, known in every if known}
    return [each for each, known in every if known or each.names[:1] in authors]


def _own_words(text: str) -> str:
    return unquoted_on_discord(_FORWARD.sub("", _MARGINS.sub("", text) if "(" in text or "[" in text else text))


def _hides_orders(text: str) -> bool:
    return bool((forward := _FORWARD.search(text)) and has_orders(forward[0]))


COPY = HeadingStyle("Discord", _HEADING, _headings, _own_words, _hides_orders, is_edited=_EDITED.search)

"""Reads a file, or a zip, as a chat. Its form is told by how it starts, where no player can have typed."""

import codecs
import io
import json
import lzma
import re
import zlib
from contextlib import suppress
from datetime import date
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

import msgspec

from commands.files.chat.forms import discord, telegram, typed, unsupported, whatsapp
from commands.files.chat.headings import HeadingStyle, read_headed, style_of
from commands.files.chat.messages import Chat, ChatFile
from commands.files.text import (
    STDIN,
    ZIP_INDEX_BYTES,
    InputFiles,
    as_saved,
    check_json_bulk,
    check_zip_bulk,
    read_bytes,
)
from ledger import limits
from ledger.words.text import quoted, some

_STYLES = (*whatsapp.EXPORTS, *whatsapp.COPIES, *telegram.COPIES, discord.COPY)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|\Z)|\[\s*(?:[{\]]|\Z))')
_MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_SPACES = "\xa0\u2009\u202f"
_SAMPLE = 200_000  # characters, from which a form is told
_TEXT_FILES = (".txt", ".json", ".csv", ".html")
_MOST_CANDIDATES = 10
_UNPACK = "Unpack it, and give the chat's own file."


def read_chat(path: Path, inputs: InputFiles) -> Chat:
    source, data = _opened(path, inputs)
    unsupported.check_bytes(data, source)
    text = _unfenced(_decoded(data, source))
    if _JSON.match(text):
        check_json_bulk(text, "Export its last weeks only.")
        export = _read_json(text, source)
        for service in (telegram, discord):
            if service.is_export(export):
                chat: Chat = service.read_export(export, source)
                return chat
        raise unsupported.json_refusal(export, source)
    return _read_text(_tidied(text), source)


def _opened(path: Path, inputs: InputFiles) -> tuple[ChatFile, bytes]:
    source, zipped = ChatFile(path, inputs, date.today()), False
    with suppress(OSError, ValueError):  # `read_bytes` says why
        if path != STDIN and path.is_file():
            source.today = date.fromtimestamp(path.stat().st_mtime)
            with path.open("rb") as file:
                zipped = file.read(4) in _ZIP
    data = None if zipped else read_bytes(path)
    return source, _unpacked(data, source) if data is None or data.startswith(_ZIP) else data


def _decoded(data: bytes, source: ChatFile) -> str:
    """Decode a chat. A null or a broken letter in one message doesn't make the file any less UTF-8."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or 10 * data.count(0) > len(data):
        return as_saved(data, source.path, source.inputs)
    data = data.replace(b"\0", b" ")
    sound = data.decode("utf-8", "ignore").encode()
    broken = len(data) - len(sound)
    if broken and not source.inputs.encoding and len(sound) - len(sound.decode()) > 5 * broken:
        text = data.decode("utf-8", "replace")
        line = text.count("\n", 0, text.find("\ufffd")) + 1
        source.warn("line", [line], "a letter is damaged, or is in another encoding.")
        data = text.encode()
    return as_saved(data, source.path, source.inputs)


def _read_json(text: str, source: ChatFile) -> object:
    try:
        try:
            return msgspec.json.decode(text)
        except ValueError:  # it is stricter: half an emoji in one message is enough
            return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise source.refusal(
            f"is JSON that is damaged or cut short{where}", "Export the chat again, and let it finish."
        ) from None


def _unfenced(text: str) -> str:
    """Take off the fences, if the whole text was pasted from a code block."""
    if fenced := re.match(r"\s*```\w* *\r?\n", text):
        return "\n" * fenced[0].count("\n") + text[fenced.end() :].rstrip().removesuffix("```")
    return text


def _tidied(text: str) -> str:
    """Drop invisible marks and odd spaces. CRLF stays, since an iPhone ends a message with it."""
    # A regular expression would hold every piece between two marks at once.
    for mark in _MARKS:
        text = text.replace(mark, "")
    for space in _SPACES:
        text = text.replace(space, " ")
    text = text.replace("\r\r\n", "\r\n")
    lines = text.count("\n") + text.count("\r") - text.count("\r\n")
    limits.check(lines, limits.CHAT_ROWS, "lines in a chat", "Delete the older messages.")
    return re.sub(r"\r(?!\n)", "\n", text)


def _read_text(text: str, source: ChatFile) -> Chat:
    start = text.lstrip()[:_SAMPLE].replace("\r", "")
    if not start:
        raise source.refusal("is empty")
    style = style_of(start.partition("\n")[0], _STYLES)
    if not style and not typed.is_order(start) and (table := discord.table_start(text)):
        return discord.read_table(text, *table, source)
    unsupported.check_text(start, source, headed=bool(style))
    if style := style or _likeliest_style(start.split("\n")):
        chat = read_headed(text, style, _STYLES, source)
        if len(chat.messages) == 1 and any(map(typed.is_order, chat.messages[0].text.split("\n"))):
            source.warn("line", [1], "this is a heading, so `Name: !order` lines below it are no orders.")
        return chat
    lines = text.replace("\r", "").split("\n")
    if not typed.is_order(start):
        unsupported.check_data(lines, source)
    return typed.read_typed(lines, _STYLES, source)


def _likeliest_style(lines: list[str]) -> HeadingStyle | None:
    """Guess the style of a text that starts with a title or in mid-message. Return None if it is hand-typed."""
    styles = [style_of(line, _STYLES) for line in lines]
    orders = [not style and typed.is_order(line) for style, line in zip(styles, lines, strict=True)]
    first = next((line for style, line in zip(styles, lines[:4], strict=False) if style), "")
    if first.startswith(" ") and style_of(first, _STYLES) is discord.COPY:  # its name is on a line above
        return discord.COPY
    best = max(_STYLES, key=styles.count)
    if sum(orders) >= styles.count(best) or (typed.NAMED.match(lines[0]) and any(orders[: styles.index(best)])):
        return None
    return best


def _is_whatsapp(start: bytes) -> bool:
    """Tell whether a file starts as WhatsApp's export does. WhatsApp Web's has a notice on its first line."""
    lines = _tidied(start.decode("utf-8", "replace")).lstrip().split("\n")
    return any(style_of(line, whatsapp.EXPORTS) for line in lines[:2])


def _name(member: ZipInfo) -> str:
    return PurePosixPath(member.filename).name


def _read(archive: ZipFile, member: ZipInfo, size: int) -> bytes:
    with archive.open(member) as file:
        return file.read(size)


def _unpacked(data: bytes | None, source: ChatFile) -> bytes:
    """Return the chat in a zip. With no `data` the zip is read in place, so its photos may be of any size."""
    try:
        with source.path.open("rb") if data is None else io.BytesIO(data) as file:
            size = file.seek(0, io.SEEK_END)
            file.seek(max(0, size - ZIP_INDEX_BYTES))
            check_zip_bulk(file.read(), _UNPACK)
            with ZipFile(file) as archive:
                return _chat_in(archive, source)
    except (BadZipFile, OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError):
        raise source.refusal(
            "is a zip that is damaged, cut short or locked", "Export the chat again."
        ) from None


def _chat_in(archive: ZipFile, source: ChatFile) -> bytes:
    """Pick the one file in the zip that is the chat, or refuse the zip."""
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        raise source.refusal(*unsupported.SHEET)
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise source.refusal("is a document or a workbook, not a chat's text")
    texts = [each for each in archive.infolist() if each.filename.lower().endswith(_TEXT_FILES)]
    texts = [each for each in texts if not _name(each).startswith(".")]
    if len(texts) > 1:
        texts = [each for each in texts if _is_whatsapp(_read(archive, each, 1000))] or texts
    if not texts:
        raise source.refusal("is a zip with no chat in it")
    if sum(each.file_size for each in texts) > limits.FILE_BYTES:
        raise source.refusal(
            f"is over the limit of {limits.FILE_BYTES // 1_000_000} MB of text, once unpacked",
            "Unpack it, and delete the older messages.",
        )
    # A player may have attached another chat. The true one names it.
    read = [(_name(each), _read(archive, each, each.file_size)) for each in texts[:_MOST_CANDIDATES]]
    own = [
        text
        for name, text in read
        if not any(other is not text and name.encode() in other for _, other in read)
    ]
    if len(own) != 1 or len(texts) > _MOST_CANDIDATES:
        listed = some([quoted(_name(each)) for each in texts], 5)
        raise source.refusal(f"is a zip with several files that could be the chat: {listed}", _UNPACK)
    return own[0]
